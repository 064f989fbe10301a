// The Build pane: the money left at each yard, the price list, and the build being put together.

import { data, orders } from "../model/data.js";
import { freshName } from "../model/names.js";
import { quoted, say } from "../model/phrases.js";
import { placeAt } from "../model/places.js";
import { priceOf } from "../model/plan.js";
import { session } from "../model/session.js";
import { money, same } from "../model/squares.js";
import {
  button,
  byId,
  checkbox,
  counts,
  element,
  field,
  fill,
  menu,
  note,
  numberMenu,
  row,
  stepper,
} from "./dom.js";
import { visit } from "./fleets.js";

/** @import { Design, Square } from "../model/data.js" */

/** @type {[string, "name" | "price" | "factor" | "speed" | "range" | "beams" | "hold"][]} */
// prettier-ignore
const COLUMNS = [
  ["Type", "name"], ["MT", "price"], ["Factor", "factor"], ["Speed", "speed"],
  ["Range", "range"], ["Beams", "beams"], ["Hold", "hold"],
];
/** @type {[string, string][]} */
const TIMES = [
  ["now", "buildAtAs"],
  ["when affordable", "buildLaterAtAs"],
  ["saving up for it", "buildFirstAtAs"],
  ["now and every 4 weeks", "buildEveryAtAs"],
];

/** @type {Map<Design, number>} */
const basket = new Map();
const form = { yard: data.home, kind: "", time: TIMES[0][1], name: "", apart: false, gu: 1 };
const sorting = { by: COLUMNS[1][1], way: 1 };
const [list, table] = [element("div", { id: "prices" }), element("table")];

/** @type {(at: Square) => void} */
export function buildAt(at) {
  form.yard = at;
  session.show({ tab: "Build" });
  byId("tabs").scrollIntoView({ block: "nearest" });
}

/** @type {(design: Design, more: number) => void} */
function count(design, more) {
  const wanted = (basket.get(design) ?? 0) + more;
  if (wanted) basket.set(design, wanted);
  else basket.delete(design);
  session.show();
}

function drawPrices() {
  const { by, way } = sorting;
  const heads = COLUMNS.map(([title, key]) => {
    const sort = () => {
      Object.assign(sorting, { by: key, way: key === by ? -way : ["name", "price"].includes(key) ? 1 : -1 });
      drawPrices();
    };
    const ariaSort = key === by ? (way > 0 ? "ascending" : "descending") : "none";
    return element("th", { ariaSort }, stepper(title, sort, { ariaLabel: `Sort by ${title}` }));
  });
  const designs = orders.designs
    .filter((design) => !form.kind || design.kind === form.kind)
    .sort((a, b) => way * (Number(a[by] > b[by]) - Number(a[by] < b[by])) || a.price - b.price);
  const rows = designs.map((design) => {
    const isEarly = design.from > orders.week;
    const label = isEarly ? `${design.name}, from week ${design.from}` : `+ ${design.name}`;
    const add = stepper(label, () => count(design, 1), {
      ariaLabel: `Add ${design.name}`,
      disabled: isEarly,
    });
    const figures = [
      money(design.price).replace(" MT", ""),
      ...COLUMNS.slice(2).map(([, key]) => design[key] || ""),
    ];
    return element(
      "tr",
      {},
      element("td", {}, add),
      ...figures.map((figure) => element("td", {}, `${figure}`)),
    );
  });
  fill(table, element("thead", {}, element("tr", {}, ...heads)), element("tbody", {}, ...rows));
}

function basketRows() {
  const ships = [...basket].map(([design, n]) => /** @type {[number, Design]} */ ([n, design]));
  if (!ships.length) return [note("Choose ships from the list.")];
  const [price, left] = [priceOf(ships), session.plan.purse.left(form.yard)];
  const suggested = freshName(ships[0][1].fleet, session.plan);
  const canPart = form.time === TIMES[0][1] && (ships.length > 1 || ships[0][0] > 1);
  const name = element("input", {
    value: form.name,
    placeholder: suggested,
    maxLength: 70,
    ariaLabel: "Fleet's name",
  });
  name.oninput = () => (form.name = name.value);
  const build = () => {
    const typed = form.name
      .replace(/[“”„‟″«»]/g, '"')
      .replace(/\s+/g, " ")
      .trim();
    const singly = ships.flatMap(([n, design]) => Array(n).fill(`1 ${design.name}`));
    const lots =
      canPart && form.apart ? singly : [ships.map(([n, design]) => `${n} ${design.name}`).join(", ")];
    const names = lots.map((_, n) => `${typed || suggested}${lots.length > 1 ? ` ${n + 1}` : ""}`);
    const place = placeAt(form.yard).label;
    basket.clear();
    form.name = "";
    session.add(
      ...lots.map((ships, n) => say(form.time, { ships, place, fleet: typed ? quoted(names[n]) : names[n] })),
    );
    visit(names[0]);
  };
  const isShort = price > left && !/Later|First/.test(form.time);
  /** @type {(change: Partial<typeof form>) => void} */
  const set = (change) => (Object.assign(form, change), session.show());
  return [
    row(
      ...ships.map(([n, design]) =>
        stepper(`${n} ${design.name} −`, () => count(design, -1), { ariaLabel: `Remove ${design.name}` }),
      ),
    ),
    element(
      "div",
      { className: "fields" },
      field("As the fleet", name),
      field(
        "When",
        menu("When", TIMES, form.time, (time) => set({ time })),
      ),
    ),
    canPart && checkbox("A fleet for each ship", form.apart, (apart) => set({ apart })),
    row(
      button(`Build for ${money(price)}`, build, { disabled: isShort, className: "primary" }),
      price > left ? note(`${money(price - left)} short`, "warning") : note(`leaves ${money(left - price)}`),
    ),
  ];
}

export function yardPane() {
  const { purse } = session.plan;
  const yards = [...purse.yards.values()].map(({ at }) =>
    stepper(`${placeAt(at).label}: ${money(purse.left(at))}`, () => buildAt(at), {
      ariaPressed: `${same(at, form.yard)}`,
    }),
  );
  const kinds = [...new Set(orders.designs.map(({ kind }) => kind))].map(
    (kind) => /** @type {[string, string]} */ ([kind, kind]),
  );
  const guard = () =>
    session.add(say("landAtYard", { n: form.gu, cargo: "GU", place: placeAt(form.yard).label }));
  if (!list.firstChild) {
    list.append(table);
    drawPrices();
  }
  return [
    element("div", { id: "money", className: "row" }, ...yards),
    note(
      `Left to spend in week ${orders.week}. Each home's figure includes the pool, which has ${money(purse.pool)}.`,
    ),
    field(
      "Show",
      menu(
        "Kind of ship",
        [["every kind", ""], ...kinds],
        form.kind,
        (kind) => ((form.kind = kind), drawPrices()),
      ),
    ),
    list,
    ...basketRows(),
    row(
      button("Guard the yard", guard),
      "with",
      numberMenu("GU to guard it", counts(1, 32), form.gu, (n) => (form.gu = n)),
      `GU at ${money(orders.cargo.GU)} each`,
    ),
  ];
}
