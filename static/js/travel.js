// A tab takes along the family's subject as it now stands, and opens its page as that was left.
import { recall, remember } from "./session.js";
import { unsentFields } from "./unsent.js";

const LONGEST_ADDRESS = 3500;
// These say where a reader had got to, which means nothing once the subject has changed.
const PLACE = ["page", "step", "picks", "more", "at", "of", "walk", "phrase"];
const PAIR = ["from", "to"];
// These pages are opened afresh: the server resumes today's game, and a sheet may have been deleted.
const isOpenedAfresh = (address) => address.pathname.endsWith("/play") || address.searchParams.has("sheet");

const keyOf = (address) => `left.${address.pathname}`;
const subjectFields = (tab) => tab.closest("[data-subject]").dataset.subject.split(" ");

function put(address, name, values) {
  address.searchParams.delete(name);
  for (const value of values.filter(Boolean)) address.searchParams.append(name, value);
}

// An address with whatever has been typed or chosen in the wanted fields and not yet sent.
function withUnsent(href, isWanted) {
  const address = new URL(href);
  for (const { name, form } of unsentFields().filter(isWanted)) put(address, name, new FormData(form).getAll(name));
  return address;
}

function rememberThisPage() {
  // A text that is too long for an address is kept by drafts.js.
  const here = withUnsent(location.href, ({ value }) => encodeURIComponent(value).length < LONGEST_ADDRESS / 2);
  remember(keyOf(here), document.getElementById("message") || isOpenedAfresh(here) ? null : here.href);
}

document.addEventListener("click", (event) => {
  const tab = event.target.closest("[data-subject] a");
  if (!tab) return;
  rememberThisPage();
  const subject = subjectFields(tab);
  const wanted = withUnsent(tab.href, ({ name }) => subject.includes(name) && (tab.search.includes("from=") || !PAIR.includes(name)));
  const left = wanted.pathname !== location.pathname && recall(keyOf(wanted));
  const next = left ? resumed(new URL(left), wanted, subject) : wanted;
  for (const name of tab.dataset.drops?.split(" ") ?? []) next.searchParams.delete(name);
  if (next.href.length <= LONGEST_ADDRESS) tab.href = next;
}, { capture: true });

function resumed(left, wanted, subject) {
  const values = (address, name) => address.searchParams.getAll(name).join("\n");
  // Play and Worksheet have no pair to hand on, which is no reason to forget one.
  const handedOn = subject.filter((name) => !PAIR.includes(name) || wanted.searchParams.has(name));
  const changed = handedOn.filter((name) => values(wanted, name) !== values(left, name));
  for (const name of changed) put(left, name, wanted.searchParams.getAll(name));
  if (changed.length) for (const name of PLACE) left.searchParams.delete(name);
  for (const [name, value] of wanted.searchParams) if (!subject.includes(name)) left.searchParams.set(name, value);
  return left;
}
