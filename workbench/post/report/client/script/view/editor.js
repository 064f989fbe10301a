// The orders as text: typing, completion, undo, and what the page makes of each line.

import { orders } from "../model/data.js";
import { folded, stars } from "../model/places.js";
import { session } from "../model/session.js";
import { money } from "../model/squares.js";
import { button, byId, fill, note } from "./dom.js";

const MOST_OFFERS = 8;
const MOST_NOTES = 6;
const box = /** @type {HTMLTextAreaElement} */ (byId("draft"));

/**
 * The names and words that could finish what stands before the caret, each with how much of that it replaces.
 * @type {(before: string) => {words: string, replaces: number}[]}
 */
function completions(before) {
  const fleets = [...session.plan.fleets.values()];
  const known = [
    ...fleets.flatMap(({ name, words }) => [name, words].map((typed) => [typed, words])),
    ...[...orders.words, ...stars.map(({ label }) => label), ...orders.designs.map(({ name }) => name)].map(
      (words) => [words, words],
    ),
  ];
  // The longest stretch first, so that `go to n` is finished as a phrase before `n` is as a name.
  const starts = [...before.matchAll(/(?<=^|[\s,;:(])[^\s,;:(]/g)].map(({ index }) => index).slice(-5);
  const offers = starts.flatMap((start) => {
    const typed = before.slice(start).toLowerCase();
    const fitting = known.filter(
      ([spelling]) => spelling.toLowerCase().startsWith(typed) && folded(spelling) !== typed,
    );
    return fitting.map(([, words]) => ({ words, replaces: typed.length }));
  });
  return offers
    .filter(({ words }, n) => offers.findIndex((other) => other.words === words) === n)
    .slice(0, MOST_OFFERS);
}

function offer() {
  const caret = box.selectionEnd;
  const before = box.value.slice(0, caret).split("\n").at(-1) ?? "";
  const buttons = (before.includes("//") ? [] : completions(before)).map(({ words, replaces }) => {
    const accept = () => {
      box.focus();
      box.setRangeText(words, caret - replaces, caret, "end");
      session.write(box.value);
    };
    // The caret stays in the box, and a phone's keyboard stays up.
    return button(words, accept, { onmousedown: (event) => event.preventDefault() });
  });
  fill(byId("completions"), ...buttons);
}

function drawNotes() {
  const { faults, unread, purse } = session.plan;

  const passed = [...unread].map((text) => `“${text}”`);
  const more = passed.length > MOST_NOTES ? ` and ${passed.length - MOST_NOTES} more` : "";
  fill(
    byId("draft-notes"),
    note(`${money(purse.total)} is left in all, after week ${orders.week}'s building and loading.`),
    ...[...faults].slice(0, MOST_NOTES).map(([{ text }, fault]) => note(`“${text}”: ${fault}`, "warning")),
    passed.length > 0 &&
      note(`The page's routes and sums leave out: ${passed.slice(0, MOST_NOTES).join(", ")}${more}.`),
  );
}

export function startEditor() {
  const undo = /** @type {HTMLButtonElement} */ (byId("undo"));
  /** The draft after the last key, so that a run of typing is undone as one. @type {string | undefined} */
  let typed;
  box.oninput = () => {
    const isNewRun = typed !== session.draft || Math.abs(box.value.length - session.draft.length) > 1;
    typed = box.value;
    session.write(typed, isNewRun);
    offer();
  };
  box.onkeydown = (event) => {
    const first = byId("completions").querySelector("button");
    if (event.key === "Escape") fill(byId("completions"));
    if (event.key !== "Tab" || event.shiftKey || !first) return;
    event.preventDefault();
    first.click();
  };
  box.onclick = () => fill(byId("completions"));
  box.onkeyup = ({ key }) => void (/^(?:Arrow|Home|End|Page)/.test(key) && fill(byId("completions")));
  undo.onclick = () => session.undo();
  /** @type {object | undefined} */
  let drawn;
  session.watch(() => {
    if (drawn === session.plan) return;
    drawn = session.plan;
    if (box.value !== session.draft) {
      box.value = session.draft;
      box.scrollTop = box.scrollHeight;
    }
    undo.disabled = !session.earlier.length;
    fill(byId("completions"));
    drawNotes();
  });
}
