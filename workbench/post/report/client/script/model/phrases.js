// The engine's phrases, filled in to write an order and matched to read one back.

import { orders } from "./data.js";
import { folded, placeNamed } from "./places.js";

/** @import { Design, Place } from "./data.js" */
/** @typedef {[number, Design][]} Ships */
/**
 * @typedef {object} Clause A phrase with its blanks filled.
 * @property {string} is The phrase's key; `other` for words that the page cannot follow.
 * @property {string} text
 * @property {Place[]} places
 * @property {number} n
 * @property {string} fleet
 * @property {string} cargo
 * @property {string} legs
 * @property {string} way
 * @property {number[]} numbers
 * @property {Ships} ships
 */

const QUOTED = '"(?:[^"]|"")*"';
/** @type {Record<string, string>} */
const BLANKS = {
  n: "\\d+",
  cargo: Object.keys(orders.cargo).join("|"),
  fleet: `${QUOTED}|[^",]+?`,
  legs: "(?:[NESW]{1,2} ?\\d* ?)+",
  way: "[NESW]{1,2}|(?:north|south)(?:-?(?:east|west))?|east|west",
  numbers: "#[-#\\d, ]+",
};

/** Those with most words of their own come first, so that `build … at …` is tried before `build …`. */
const patterns = Object.entries(orders.phrases)
  .sort(([, a], [, b]) => b.length - a.length)
  .map(([is, words]) => {
    const source = words.replace(/\{(\w+)\}/g, (_, blank) => `(?<${blank}>${BLANKS[blank] ?? ".+?"})`);
    return { is, pattern: new RegExp(`^${source.replace("colonise", "coloni[sz]e")}$`, "i") };
  });

/** @type {Map<string, Design>} */
const designs = new Map();
for (const design of orders.designs) {
  const name = folded(design.name);
  for (const spelling of [name, `${name}s`, `${name}es`, name.replace(/y$/, "ies")])
    designs.set(spelling, design);
  if (design.code) designs.set(folded(design.code), design);
}

/** @type {(is: string, blanks?: Record<string, string | number>) => string} */
export const say = (is, blanks = {}) =>
  orders.phrases[is].replace(/\{(\w+)\}/g, (_, name) => `${blanks[name]}`);

/** @type {(name: string) => string} */
export const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

/** @type {(words: string) => string} */
export const unquoted = (words) => (/^".*"$/.test(words) ? words.slice(1, -1).replaceAll('""', '"') : words);

/**
 * The text cut at each mark that is outside quotes and brackets.
 * @type {(text: string, mark: string) => string[]}
 */
export function cut(text, mark) {
  const parts = [];
  let start = 0;
  for (const found of text.matchAll(new RegExp(`${QUOTED}|\\([^)]*\\)|(${mark})`, "gi"))) {
    if (!found[1]) continue;
    parts.push(text.slice(start, found.index));
    start = found.index + found[0].length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim());
}

/** @type {(text: string) => string[]} */
export const listed = (text) => cut(text, ", and |,|&| and ");

/** @type {(words: string) => [number, Design] | undefined} */
function shipsNamed(words) {
  const [, count, type] = /^(\d+|an?\b) ?(?:x )?(.+)$/i.exec(words) ?? [];
  const design = designs.get(folded(type ?? ""));
  return design && [/\d/.test(count) ? Number(count) : 1, design];
}

/** @type {(words: string) => number[]} */
export function numbersNamed(words) {
  return [...words.matchAll(/(\d{1,6})(?: ?- ?#?(\d{1,6}))?/g)].flatMap(([, first, last = first]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, n) => Number(first) + n),
  );
}

/** @type {(is: string, text: string, blanks: Record<string, string>) => Clause | undefined} */
function filled(is, text, blanks) {
  const named = [blanks.place, blanks.corner, ...(blanks.places ? listed(blanks.places) : [])].filter(
    Boolean,
  );
  const [places, ships] = [named.map(placeNamed), blanks.ships ? listed(blanks.ships).map(shipsNamed) : []];
  if (!places.every((place) => place !== undefined) || !ships.every((ship) => ship !== undefined)) return;
  const { n, fleet = "", cargo = "GU", legs = "", way = "", numbers = "" } = blanks;
  return {
    ...{
      is,
      text,
      places,
      ships,
      legs,
      way,
      n: Number(n ?? 0),
      fleet: unquoted(fleet),
      numbers: numbersNamed(numbers),
    },
    cargo: Object.keys(orders.cargo).find((kind) => folded(kind) === folded(cargo)) ?? cargo,
  };
}

/** @type {Map<string, Clause>} */
const known = new Map();

/** @type {(text: string) => Clause} */
export function readClause(text) {
  let clause = known.get(text);
  for (const { is, pattern } of clause ? [] : patterns) {
    const found = pattern.exec(text);
    clause ??= (found && filled(is, text, found.groups ?? {})) || undefined;
  }
  clause ??= {
    is: "other",
    text,
    places: [],
    ships: [],
    legs: "",
    way: "",
    n: 0,
    fleet: "",
    cargo: "",
    numbers: [],
  };
  known.set(text, clause);
  return clause;
}
