// The Battle pane: plotting one ship's turn on its board.

import { Board } from "../model/board.js";
import { orders } from "../model/data.js";
import { say } from "../model/phrases.js";
import { Plot, moveText } from "../model/plots.js";
import { session } from "../model/session.js";
import { COMPASS } from "../model/squares.js";
import { button, counts, element, field, fill, menu, note, row, shape, stepper } from "./dom.js";
import { boardMarks } from "./board_marks.js";
import { oddsNotes } from "./odds.js";
import { Viewport, nearest } from "./viewport.js";

/** @import { Battle, Square, Warship } from "../model/data.js" */
/** @import { Part } from "../model/plots.js" */

const SIZE = orders.board.size;
const ARROWS = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];

class BattlePane {
  /** @param {Battle} battle */
  constructor(battle) {
    this.battle = battle;
    this.board = new Board(battle);
    this.ship = battle.ships[0];
    this.picture = shape("svg", { role: "img", "aria-label": "The battle board" });
    this.frame = element("div", { id: "board", className: "frame" }, this.picture);
    this.spots = [...battle.ships, ...battle.contacts].map(({ at }) => at);
    const [low, high] = [Math.min, Math.max].map((end, n) =>
      [0, 1].map((axis) => end(n ? SIZE : 1, ...this.spots.map((at) => at[axis] + (n ? 12 : -12)))),
    );
    const bounds = /** @type {[Square, Square]} */ ([low, high]);
    this.viewport = new Viewport(this.frame, bounds, (at, reach) => this.tap(at, reach));
    new ResizeObserver((_, observer) => {
      if (!this.frame.clientWidth) return;
      this.viewport.fit(this.spots, 14);
      observer.disconnect();
    }).observe(this.frame);
  }

  get plot() {
    return new Plot(session.plan, this.ship);
  }

  /**
   * @param {Part} part
   * @param {string} words
   */
  set(part, words) {
    session.write(this.plot.with(session.draft, part, words));
  }

  /**
   * A tap picks an own ship, a square for it to move to, or its target.
   * @param {Square} at
   * @param {number} reach
   */
  tap(at, reach) {
    const { ships, contacts } = this.battle;
    const thing = nearest([...ships, ...contacts, ...this.board.reachable(this.ship)], at, reach);
    if (!thing) return;
    if ("path" in thing || thing === this.ship) this.set("move", moveText("path" in thing ? thing.path : []));
    else if ("points" in thing) this.pick(thing);
    else if (this.ship.guns) this.set("fire", say("fire", { n: thing.number }));
  }

  /** @param {Warship} ship */
  pick(ship) {
    this.ship = ship;
    session.show();
  }

  get target() {
    return this.battle.contacts.find(({ number }) => number === this.plot.clause("fire")?.n);
  }

  steering() {
    const { ship, plot } = this;
    const end = plot.end(this.board);
    const takeOff = ship.landed && button("Take off", () => this.set("move", say("takeOff")));
    if (ship.fixed) return [row(note(ship.fixed, "warning"), takeOff)];
    const arrows = COMPASS.map((name, direction) => {
      const next = this.board.stepped(ship, end, direction);
      const more = { disabled: !next, ariaLabel: `Step ${name}` };
      return stepper(ARROWS[direction], () => this.set("move", moveText(next?.path ?? [])), more);
    });
    const isPlotted = ["plot", "plotNone"].includes(plot.clause("move")?.is ?? "");
    const cut = end.path.length < plot.path.length ? " The rest of its plot is not legal." : "";
    return [
      element("div", { className: "row arrows" }, ...arrows),
      row(
        stepper("Step back", () => this.set("move", moveText(end.path.slice(0, -1))), {
          disabled: !end.path.length,
        }),
        button("Stay still", () => this.set("move", moveText([]))),
        button("By its guidelines", () => this.set("move", ""), { disabled: !isPlotted }),
      ),
      note(
        isPlotted
          ? `It ends at (${end.at}), for ${end.spent} of ${ship.points} points.${cut}`
          : `Its guidelines will move it. Tap a shaded square or an arrow to plot up to ${ship.points} points.`,
        "arrival",
      ),
    ];
  }

  /**
   * @param {string} title
   * @param {Part} part
   * @param {string} silent What the choice of no words means.
   * @param {[string, string][]} choices
   */
  choice(title, part, silent, choices) {
    const chosen = this.plot.clause(part)?.text ?? "";
    return field(
      title,
      menu(title, [[silent, ""], ...choices], chosen, (words) => this.set(part, words)),
    );
  }

  weapons() {
    const { guns, factor, beams, gu } = this.ship;
    /** @type {(is: string) => [string, string][]} */
    const contacts = (is) => this.battle.contacts.map(({ number, title }) => [title, say(is, { n: number })]);
    /** @type {[string, string][][]} */
    const [splits, exits, landings] = [
      counts(0, guns).map((n) => [`${n}, and ${factor - n} defence`, say("guns", { n })]),
      COMPASS.map((way) => [way, say("leave", { way })]),
      counts(1, gu).map((n) => [`${n} GU`, say("land", { n, cargo: "GU" })]),
    ];
    const usual = "by its guidelines";
    return element(
      "div",
      { className: "fields" },
      guns > 0 && this.choice("Guns", "guns", usual, splits),
      guns > 0 && this.choice("Fire at", "fire", usual, [...contacts("fire"), ["nothing", say("holdFire")]]),
      beams > 0 &&
        this.choice("Beams hold", "beams", usual, [...contacts("hold"), ["nothing", say("holdNone")]]),
      gu > 0 && this.choice("Land", "landing", usual, landings),
      this.choice("Leave by", "leave", usual, exits),
    );
  }

  controls() {
    const { battle, ship, target } = this;
    const ships = battle.ships.map(
      ({ number, type }) => /** @type {[string, string]} */ ([`#${number} ${type}`, `${number}`]),
    );
    const pick = (/** @type {string} */ number) =>
      this.pick(battle.ships.find((ship) => `${ship.number}` === number) ?? ship);
    fill(this.picture, ...boardMarks(battle, this.board, ship, target));
    return [
      row(
        menu("Ship to plot", ships, `${ship.number}`, pick),
        stepper("+", () => this.viewport.zoomBy(1.5), { ariaLabel: "Zoom the board in" }),
        stepper("−", () => this.viewport.zoomBy(1 / 1.5), { ariaLabel: "Zoom the board out" }),
        stepper("Its moves", () =>
          this.viewport.fit(
            this.board.reachable(ship).map(({ at }) => at),
            30,
          ),
        ),
        stepper("All ships", () => this.viewport.fit(this.spots, 14)),
      ),
      this.frame,
      !battle.fighting && note("No battle has begun. A plot is used only if one is fought next week."),
      ...this.steering(),
      this.weapons(),
      ...(target && ship.guns ? oddsNotes(this.battle, this.board, ship, target) : []),
    ];
  }
}

/** @type {Map<Battle, BattlePane>} */
const panes = new Map();
let shown = 0;

export function battlePane() {
  const battle = orders.battles[shown];
  const pane = panes.get(battle) ?? new BattlePane(battle);
  panes.set(battle, pane);
  const titles = orders.battles.map(({ title }, n) => /** @type {[string, string]} */ ([title, `${n}`]));
  const choose = (/** @type {string} */ n) => ((shown = Number(n)), session.show());
  return [field(`Week ${orders.week}`, menu("Battle", titles, `${shown}`, choose)), ...pane.controls()];
}
