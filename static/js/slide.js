// Draw parts of the page as a picture for a slide. It is plain SVG shapes and text, which a slide
// program can read, placed where the browser has laid them out.
const [WIDTH, HEIGHT, MARGIN, TITLE_ROOM, SOURCE_ROOM] = [1920, 1080, 80, 160, 90];
const ROOM = { x: MARGIN, y: TITLE_ROOM, width: WIDTH - 2 * MARGIN, height: HEIGHT - TITLE_ROOM - SOURCE_ROOM };
const COLUMN_WIDTHS = [0, 480, 640, 880, 1120, 1400, 1760];
const SVG = "http://www.w3.org/2000/svg";
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linecap", "opacity"];
const TYPE = ["font-family", "font-size", "font-weight", "font-style"];
// More rows than this could not be read on a slide.
const LATER_ROWS = ":is(tbody tr, .examples li):nth-child(n + 13)";
const LEFT_OUT = ".no-present, .no-print, .unseen, .pager, .actions, .keys, details";

function shape(name, attributes, text = "") {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

const stylesOf = (style, names) => Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));

function* boxesOf(element, style) {
  const [top, bottom] = [style.borderTopWidth, style.borderBottomWidth].map(Number.parseFloat);
  const isBoxed = top && bottom;
  for (const { x, y, width, height } of element.getClientRects()) {
    const edge = isBoxed ? { stroke: style.borderTopColor, "stroke-width": top } : {};
    if (isBoxed && style.borderTopStyle === "dashed") edge["stroke-dasharray"] = "4 3";
    const [red, green, blue, alpha = 1] = style.backgroundColor.match(/[\d.]+/g);
    const fill = { fill: `rgb(${red},${green},${blue})`, "fill-opacity": alpha };
    const rx = Math.min(Number.parseFloat(style.borderTopLeftRadius), height / 2);
    if (Number(alpha) || isBoxed) yield shape("rect", { x, y, width, height, rx, ...fill, ...edge });
    if (top && !isBoxed) yield shape("rect", { x, y, width, height: top, fill: style.borderTopColor });
    if (bottom && !isBoxed) yield shape("rect", { x, y: y + height - bottom, width, height: bottom, fill: style.borderBottomColor });
  }
}

// Each word keeps its own place and width, since the page or the slide may lack the typeface.
function* wordsOf(text, style) {
  const range = document.createRange();
  const unit = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]\p{M}*|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}—–-]+[—–-]*|[—–-]+/gu;
  for (const { 0: word, index } of text.data.matchAll(unit)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const [box, nextLine] = [...range.getClientRects()].filter(({ width }) => width);
    if (!box) continue;
    const place = { x: box.x + box.width / 2, y: box.y + box.height * 0.78, "text-anchor": "middle" };
    const look = { fill: style.color, "text-decoration": style.textDecorationLine, ...stylesOf(style, TYPE) };
    const length = nextLine ? {} : { textLength: box.width, lengthAdjust: "spacingAndGlyphs" };
    yield shape("text", { ...place, ...length, ...look }, word);
  }
}

function copyOfDrawing(drawing) {
  const copy = drawing.cloneNode(true);
  const copies = [copy, ...copy.querySelectorAll("*")];
  [drawing, ...drawing.querySelectorAll("*")].forEach((part, at) => {
    const style = getComputedStyle(part);
    for (const [name, value] of Object.entries(stylesOf(style, [...PAINT, ...TYPE, "text-anchor", "paint-order", "overflow"]))) {
      copies[at].setAttribute(name, value);
    }
    copies[at].removeAttribute("href");
    if (style.display === "none") copies[at].remove();
  });
  const { x, y, width, height } = drawing.getBoundingClientRect();
  for (const [name, value] of Object.entries({ x, y, width, height })) copy.setAttribute(name, value);
  return copy;
}

// The page's policy refuses a data: image, so it becomes an href only in the finished file.
function copyOfCanvas(canvas) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  return shape("image", { x, y, width, height, "data-href": (canvas.enlarged?.() ?? canvas).toDataURL() });
}

function* shapesOf(element) {
  const style = getComputedStyle(element);
  if (element.matches(LEFT_OUT) || (!element.getClientRects().length && style.display !== "contents")) return;
  if (element instanceof HTMLCanvasElement) return yield copyOfCanvas(element);
  if (element instanceof SVGElement) return yield copyOfDrawing(element);
  yield* boxesOf(element, style);
  for (const child of element.childNodes) {
    if (child instanceof Text) yield* wordsOf(child, style);
    else if (child instanceof Element) yield* shapesOf(child);
  }
}

// An SVG that is opened by itself, or drawn on a canvas, can use only the fonts that it holds.
async function embeddedFonts() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const faces = rules.filter((rule) => rule instanceof CSSFontFaceRule && !rule.cssText.includes("latin-ext"));
  return (await Promise.all(faces.map(async (face) => {
    const path = face.cssText.match(/url\("?(.*?)"?\)/)[1];
    const bytes = new Uint8Array(await (await fetch(new URL(path, face.parentStyleSheet.href))).arrayBuffer());
    const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return face.cssText.replace(path, `data:font/woff2;base64,${encoded}`).replace("optional", "block");
  }))).join("\n");
}

function scaleOnSlide(parts) {
  const boxes = parts.map((part) => part.getBoundingClientRect()).filter(({ width }) => width);
  const span = (low, high) => Math.max(...boxes.map((box) => box[high])) - Math.min(...boxes.map((box) => box[low]));
  return Math.min(ROOM.width / span("left", "right"), ROOM.height / span("top", "bottom"));
}

// A narrow column makes a result a tall strip, so it is copied at the width that draws it largest.
function shapesAtTheBestWidth(parts) {
  const top = scrollY;
  let column = parts[0].parentElement;
  while (!parts.every((part) => column.contains(part))) column = column.parentElement;
  const scaleAt = (width) => {
    column.style.minWidth = `${width}px`;
    return scaleOnSlide(parts);
  };
  const laterRows = parts.flatMap((part) => [...part.querySelectorAll(LATER_ROWS)]);
  for (const row of laterRows) row.style.display = "none";
  const scales = COLUMN_WIDTHS.map(scaleAt);
  scaleAt(COLUMN_WIDTHS[scales.indexOf(Math.max(...scales))]);
  const shapes = parts.flatMap((part) => [...shapesOf(part)]);
  for (const row of laterRows) row.style.display = "";
  column.style.minWidth = "";
  scrollTo(scrollX, top);
  return shapes;
}

function fitted(parts) {
  const group = shape("g", {});
  for (const made of shapesAtTheBestWidth(parts)) group.append(made);
  // Only a drawing that is on the page can be measured.
  const measured = shape("svg", { class: "unseen" });
  measured.append(group);
  document.body.append(measured);
  const { x, y, width, height } = group.getBBox();
  measured.remove();
  const frame = shape("svg", { ...ROOM, viewBox: `${x - 2} ${y - 2} ${width + 4} ${height + 4}` });
  frame.append(group);
  return frame;
}

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export async function drawSlide(selector, title, source, format) {
  const page = getComputedStyle(document.documentElement);
  const colour = (name) => page.getPropertyValue(name).trim();
  const line = (text, y, size, look) => shape("text", {
    x: MARGIN, y, "font-size": Math.min(size, 3400 / text.length), "font-family": colour("--sans"), ...look,
  }, text);
  const parts = [...document.querySelectorAll(selector)];
  const cut = parts.some((part) => part.querySelector(LATER_ROWS)) ? ". These are the first 12 rows" : "";
  const conditions = document.querySelector(".conditions")?.innerText;
  const slide = shape("svg", { width: WIDTH, height: HEIGHT, viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
  slide.append(
    shape("rect", { width: WIDTH, height: HEIGHT, fill: colour("--paper") }),
    line(title, 95, 56, { fill: colour("--ink"), "font-weight": 700 }),
    conditions ? line(conditions, 140, 32, { fill: colour("--soft") }) : "",
    fitted(parts),
    line(`Made with Wordwalk, from ${source}${cut}`, HEIGHT - 40, 30, { fill: colour("--soft") }),
  );
  const markup = new XMLSerializer().serializeToString(slide).replace(">", `><style>${await embeddedFonts()}</style>`);
  const svg = new Blob([markup.replaceAll(' data-href="', ' href="')], { type: "image/svg+xml" });
  return format === "png" ? asPng(svg) : svg;
}
