// The draft as lines of orders, and the changes that the page's controls make to it.

import { orders } from "./data.js";
import { cut, readClause } from "./phrases.js";

/** @import { Clause } from "./phrases.js" */
/**
 * @typedef {object} Line
 * @property {number} index In the draft, from 0.
 * @property {string} text Without its comment.
 * @property {string} who What stands before the colon, if it is addressed to ships.
 * @property {string} lead What stands before the clauses.
 * @property {boolean} adds Its tasks come after those that the fleet has.
 * @property {Clause[]} clauses
 * @property {boolean} later It is for a later week than the first.
 */

const WEEK = /^\s*(?:week ?(\d+)|\w+ week of[^:]*) ?:(.*)/i;
const ASIDE = /^(?:(?:campaign|side|mailing|password|dice|referee|press) ?:|end$|$)/i;
const ADDING = new RegExp(`^(${orders.phrases.afterwards} )?(.*)`, "i");
/** Mail programs wrap from 72 letters on. */
const WIDTH = 68;

/** @type {(text: string) => Line[]} */
export function readLines(text) {
  /** `block` is the name above, where it stands alone with its tasks on the lines below. */
  let [later, block] = [false, ""];
  return text.split("\n").flatMap((typed, index) => {
    const [text] = cut(typed.replace(/[“”]/g, '"').replace(/\s+/g, " "), "//|#(?!\\d)");
    const week = WEEK.exec(text);
    if (week) later = !(Number(week[1]) <= orders.week);
    if (week?.[2] === "" || ASIDE.test(text)) return [];
    const [head, ...rest] = cut(text, ":");
    const indent = /^\s*/.exec(typed)?.[0] ?? "";
    if (rest.length || !indent) block = rest.join() === "" && rest.length ? head : "";
    const [who, start, body] = rest.length ? [head, `${head}: `, rest.join(":")] : [block, indent, text];
    const [, adding = "", words] = /** @type {string[]} */ (ADDING.exec(body));
    const clauses = (who ? cut(words, ";|,? then ").filter(Boolean) : [text]).map(readClause);
    return [{ index, text, who, lead: start + adding, adds: Boolean(adding), clauses, later }];
  });
}

/**
 * The draft with one more line for the first week: above any later week, and above `end`.
 * @type {(draft: string, line: string) => string}
 */
export function withLine(draft, line) {
  const lines = draft.trim() ? draft.trimEnd().split("\n") : [];
  const foot = lines.findIndex((text) => WEEK.test(text) || /^\s*end\s*$/i.test(text));
  const place = foot < 0 ? lines.length : foot;
  // Straight below a note or a comment, a line could be taken for the rest of it.
  const gap = /\/\/|^\s*(?:press|referee) ?:/i.test(lines[place - 1] ?? "") ? [""] : [];
  lines.splice(place, 0, ...gap, line);
  return `${lines.join("\n")}\n`;
}

/**
 * The draft with other clauses on one of its lines, whose comment stays. With none, the line goes.
 * @type {(draft: string, line: Line, clauses: string[]) => string}
 */
export function withClauses(draft, line, clauses) {
  const lines = draft.split("\n");
  const comment = cut(lines[line.index], "//").slice(1);
  const text = line.lead + clauses.join("; ");
  lines.splice(line.index, 1, ...(clauses.length ? [[text, ...comment].join(" // ")] : []));
  return lines.join("\n");
}

/**
 * The draft with tasks added after a fleet's last line, if it has one. A second line adds to the first.
 * @type {(draft: string, who: string, last: Line | undefined, tasks: string[]) => string}
 */
export function withTasks(draft, who, last, tasks) {
  const fresh = `${who}: ${tasks.join("; ")}`;
  if (!last) return withLine(draft, fresh);
  const clauses = last.clauses.map((clause) => clause.text);
  const [before, next] = [readClause(clauses.at(-1) ?? ""), readClause(tasks[0])];
  const isList = before.is === next.is && orders.phrases[next.is]?.endsWith("{places}");
  const joined = isList
    ? [...clauses.slice(0, -1), `${before.text}, ${next.places[0].label}`, ...tasks.slice(1)]
    : [...clauses, ...tasks];
  // A patrol never ends, so its stops must be in one list however long it grows.
  const fits = (last.lead + joined.join("; ")).length <= WIDTH || (isList && next.is === "patrol");
  if (fits && last.who === who) return withClauses(draft, last, joined);
  const lines = draft.split("\n");
  lines.splice(last.index + 1, 0, ...(lines[last.index].includes("//") ? [""] : []), fresh);
  return lines.join("\n");
}
