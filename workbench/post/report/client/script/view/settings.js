// The menus of options and guidelines, for one fleet or for all, and the side's standing orders.

import { orders } from "../model/data.js";
import { withClauses, withLine } from "../model/lines.js";
import { areasToAvoid } from "../model/navigation.js";
import { say } from "../model/phrases.js";
import { folded } from "../model/places.js";
import { session } from "../model/session.js";
import { button, element, field, menu, note, row, stepper } from "./dom.js";

/** @import { Line } from "../model/lines.js" */

/**
 * Each choice is a clause of its own, so that another choice can take its place.
 * @type {(who: string, lines: Line[]) => HTMLElement}
 */
export function settingMenus(who, lines) {
  const fields = orders.menus.map(({ title, choices }) => {
    /** @type {(text: string) => string | undefined} */
    const chosen = (text) => choices.find(([, clause]) => folded(clause) === folded(text))?.[1];
    const line = lines.findLast(({ clauses }) => clauses.some(({ text }) => chosen(text)));
    const texts = line?.clauses.map(({ text }) => text) ?? [];
    /** @type {(clause: string) => void} */
    const set = (clause) => {
      if (!line && !clause) return;
      const kept = [...texts.filter((text) => !chosen(text)), clause].filter(Boolean);
      session.write(
        line ? withClauses(session.draft, line, kept) : withLine(session.draft, `${who}: ${clause}`),
      );
    };
    return field(
      title,
      menu(title, [["as it stands", ""], ...choices], texts.map(chosen).findLast(Boolean) ?? "", set),
    );
  });
  return element("div", { className: "fields" }, ...fields);
}

/**
 * Each clause of these lines, with a button that strikes it out.
 * @type {(lines: Line[]) => HTMLElement}
 */
export function clauseList(lines) {
  const items = lines.flatMap((line) =>
    line.clauses.map(({ text }, place) => {
      const rest = line.clauses.filter((_, other) => other !== place).map((clause) => clause.text);
      const strike = () => session.write(withClauses(session.draft, line, rest));
      return element(
        "li",
        {},
        element("code", {}, text),
        button("✕", strike, { ariaLabel: `Strike out ${text}` }),
      );
    }),
  );
  return element("ul", { className: "clauses" }, ...items);
}

export function sidePane() {
  const { lines, avoid } = session.plan;
  const toAll = lines.filter((line) => folded(line.who) === "all" && !line.later);
  const standing = orders.recurring.map(({ number, words }) => {
    const cancel = say("cancel", { n: number });
    const disabled = lines.some((line) => folded(line.text) === cancel);
    const more = { disabled, ariaLabel: `Cancel order ${number}` };
    return element(
      "li",
      {},
      element("code", {}, words),
      stepper("Cancel", () => session.add(cancel), more),
    );
  });
  return [
    note(
      `These hold for every fleet that has no order of its own. Now: ${orders.standing || "the usual ones"}.`,
    ),
    settingMenus("all", toAll),
    clauseList(toAll),
    areasToAvoid(avoid).length > 0 &&
      row(button("Avoid nothing", () => session.add(`all: ${say("avoidNothing")}`))),
    standing.length > 0 && element("h3", {}, "Orders that stand"),
    element("ul", { className: "clauses" }, ...standing),
  ];
}
