// Stars and squares, by every name that the report prints for them.

import { data } from "./data.js";

/** @import { Place, Square, Zone } from "./data.js" */

/** @type {(text: string) => string} */
export const folded = (text) => text.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();

const bySquare = new Map(data.places.map((place) => [`${place.at}`, place]));

/** @type {(at: Square) => Place} */
export const placeAt = (at) => bySquare.get(`${at}`) ?? { at, label: `(${at})`, facts: [] };

export const stars = data.places.filter((place) => place.number);

const byName = new Map([["home", placeAt(data.home)]]);
for (const star of stars) {
  const { number, label } = star;
  for (const name of [
    label,
    `${number}`,
    `star ${number}`,
    `${number} ${label}`,
    `star ${number} ${label}`,
  ]) {
    byName.set(folded(name), star);
  }
}

/** @type {(at: Square) => boolean} */
export const onChart = ([x, y]) => x >= 1 && y >= 1 && x <= data.size[0] && y <= data.size[1];

/**
 * `Rana`, `217`, `174 Alytes`, `home`, `(104,129)` or `Callidryas (104,130)`.
 * @param {string} words
 * @returns {Place | undefined}
 */
export function placeNamed(words) {
  const text = folded(words);
  const [, name, x, y] = /^(?:(.*?)(?: at)? ?\()? ?(\d+) ?, ?(\d+) ?\)?$/.exec(text) ?? [];
  if (!x) return byName.get(text);
  const place = placeAt([Number(x), Number(y)]);
  return onChart(place.at) && (!name || byName.get(name) === place) ? place : undefined;
}

/** @type {Map<string, Zone[]>} */
const zones = new Map();
for (const zone of data.zones) {
  for (const square of zone.squares) zones.set(`${square}`, [...(zones.get(`${square}`) ?? []), zone]);
}

/** @type {(at: Square) => Zone[]} */
export const zonesAt = (at) => zones.get(`${at}`) ?? [];
