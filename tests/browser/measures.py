"""Measure a page as someone in the room sees it."""

# What only the person at the keyboard reads.
CONTROLS = ".masthead, .board-controls, .actions, .keys, .pager, .unseen"

_SMALL_TEXT = """([controls, least]) => {
    const small = {}, texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode.data.trim(), part = texts.currentNode.parentElement;
        if (!text || part.closest(controls) || !part.checkVisibility()) continue;
        if (getComputedStyle(part).clipPath !== "none") continue; // for screen readers alone
        const {a, b} = part.getScreenCTM?.() ?? {a: 1, b: 0}, scale = Math.hypot(a, b);
        const size = parseFloat(getComputedStyle(part).fontSize) * scale;
        if (size < least - 0.05) small[`${part.tagName}.${part.classList}`] = [text, size];
    }
    return small;
}"""


def small_text(page, least=24):
    """An example of each kind of text that is drawn under `least` pixels, with its size."""
    return page.evaluate(_SMALL_TEXT, [CONTROLS, least])


# Each line of text that is drawn, as the box that its letters take.
_LINES = """() => {
    const lines = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode.data.trim(), part = texts.currentNode.parentElement;
        if (!text || part.closest("#more-below")) continue;
        if (!part.checkVisibility({visibilityProperty: true})) continue;
        const range = new Range(), frames = [];
        range.selectNode(texts.currentNode);
        for (let each = part; each; each = each.parentElement) frames.push(each);
        if (frames.some((each) => getComputedStyle(each).clipPath !== "none")) continue;
        const clips = frames.filter((each) => getComputedStyle(each).overflow !== "visible")
            .filter((each) => !each.matches("svg")).map((each) => each.getBoundingClientRect());
        for (const box of range.getClientRects()) {
            const left = Math.max(box.left, ...clips.map((clip) => clip.left));
            const right = Math.min(box.right, ...clips.map((clip) => clip.right));
            const top = box.top + box.height / 5, bottom = box.bottom - box.height / 8;
            const isClippedAway = clips.some((clip) => top > clip.bottom || bottom < clip.top);
            if (right > left && !isClippedAway) lines.push({text, part, left, right, top, bottom});
        }
    }
    return lines;
}"""

_HARD_TO_READ = """(lines) => {
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const isPainted = (part) => getComputedStyle(part).backgroundColor !== "rgba(0, 0, 0, 0)";
    const painted = [...document.querySelectorAll("mark, button, input, .token, .copied, .rail")]
        .filter((part) => part.checkVisibility({opacityProperty: true}) && isPainted(part))
        .filter((part) => getComputedStyle(part).clipPath === "none")
        .flatMap((part) => [...part.getClientRects()].map((box) => ({part, box})));
    // What spans the foot of the screen is its edge.
    const spans = ({box}) => box.width >= document.body.clientWidth;
    const edge = Math.min(innerHeight, ...painted.filter(spans).map(({box}) => box.top));
    const faults = {};
    for (const line of lines) {
        // A box that is clipped away still has its place, so ask what is drawn there.
        const isUnder = ({part, box}) => !part.contains(line.part) && meet(line, box)
            && document.elementsFromPoint(
                Math.max(line.left, box.left) + 1, Math.max(line.top, box.top) + 1).includes(part);
        if (line.bottom > edge || line.left < 0 || line.right > innerWidth)
            faults.cut ??= line.text;
        else if (painted.some(isUnder)) faults.covered ??= line.text;
        if (lines.some((other) => other.text !== line.text && meet(line, other)))
            faults.overlapping ??= line.text;
    }
    return faults;
}"""

_EMPTY_HALVES = """(lines) => {
    const pictures = [...document.querySelectorAll("main :is(svg, canvas)")];
    const boxes = [
        ...lines.filter(({part}) => !part.closest(".masthead, .headline, .rail")),
        ...pictures.map((picture) => picture.getBoundingClientRect()),
    ];
    // A half is in use once the result reaches a quarter of the way into it.
    const reaches = {
        top: ({top, bottom}) => bottom > top && top < innerHeight * 3 / 8,
        bottom: ({bottom}) => bottom > innerHeight * 5 / 8,
        left: ({left, right}) => right > left && left < innerWidth * 3 / 8,
        right: ({right}) => right > innerWidth * 5 / 8,
    };
    return Object.keys(reaches).filter((half) => !boxes.some(reaches[half]));
}"""


def faults_in_present(page):
    """What spoils a result that should fill one screen: an example of each kind of fault."""
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    lines = page.evaluate_handle(_LINES)
    faults = page.evaluate(_HARD_TO_READ, lines) | {
        "empty": page.evaluate(_EMPTY_HALVES, lines),
        "small": small_text(page),
        "offers more": page.locator("#more-below").is_visible(),
    }
    return {kind: example for kind, example in faults.items() if example}
