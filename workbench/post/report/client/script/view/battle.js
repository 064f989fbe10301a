// The Battle pane: plotting one ship's turn on its board, with the odds against a guess at the defence.

import { Board, oddsRow } from "../model/board.js";
import { orders } from "../model/data.js";
import { say } from "../model/phrases.js";
import { Plot, moveText } from "../model/plots.js";
import { session } from "../model/session.js";
import { COMPASS, distance, step } from "../model/squares.js";
import { button, counts, element, field, fill, menu, note, numberMenu, row, shape, stepper } from "./dom.js";
import { Viewport, caption, cells, disc, nearest, track } from "./viewport.js";

/** @import { Battle, Contact, Square, Warship } from "../model/data.js" */
/** @import { Part } from "../model/plots.js" */

const SIZE = orders.board.size;
const ARROWS = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];

class BattlePane {
  /** @param {Battle} battle */
  constructor(battle) {
    this.battle = battle;
    this.board = new Board(battle);
    this.ship = battle.ships[0];
    /** The defence that the player guesses, by contact. @type {Map<number, number>} */
    this.guesses = new Map();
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

  /** @param {Warship} ship */
  ways(ship) {
    return this.board.walk(ship, new Plot(session.plan, ship).path);
  }

  /** @param {Warship} ship */
  end(ship) {
    return this.ways(ship).slice(-1)[0];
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

  drawBoard() {
    const { stars, planets, offal, walls, ships, contacts } = this.battle;
    /** @type {(board: Square) => Square} */
    const corner = ([x, y]) => [x * SIZE + 1, y * SIZE + 1];
    const boards = this.spots.map((at) =>
      corner([Math.floor((at[0] - 1) / SIZE), Math.floor((at[1] - 1) / SIZE)]),
    );
    const target = this.target;
    /** @type {(piece: Warship | Contact, label: string, side: string) => SVGElement[]} */
    const counter = ({ at, heading }, label, side) => [
      track(heading === null ? [] : [at, step(at, heading / 45)], `heading ${side}`),
      side === "own" ? disc(at, 0.5, side) : cells([at], side),
      caption(at, label, side),
    ];
    fill(
      this.picture,
      cells([corner([0, 0]), ...boards], "board", SIZE),
      cells(walls.map(corner), "wall", SIZE),
      cells(
        this.board.reachable(this.ship).map(({ at }) => at),
        "reach",
      ),
      cells(stars, "star"),
      cells(offal, "offal"),
      ...planets.map((at) => disc(at, 0.5, "planet")),
      target && track([this.end(this.ship).at, target.at], "aim"),
      ...ships.map((ship) =>
        track(
          this.ways(ship).map(({ at }) => at),
          "route",
        ),
      ),
      ...contacts.flatMap((contact) => counter(contact, `${contact.number}`, "enemy")),
      ...ships.flatMap((ship) => counter(ship, `#${ship.number}`, "own")),
      disc(this.end(this.ship).at, 1, "chosen"),
    );
  }

  get target() {
    return this.battle.contacts.find(({ number }) => number === this.plot.clause("fire")?.n);
  }

  steering() {
    const { ship, plot } = this;
    const end = this.end(ship);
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

  /** @param {Contact} target */
  odds(target) {
    /** @type {(ship: Warship, limit: number) => number} */
    const rangeOf = (ship, limit) => this.board.range(this.end(ship).at, target.at, limit);
    const range = rangeOf(this.ship, distance(this.end(this.ship).at, target.at) + this.ship.range);
    const where = `If contact ${target.number} stays where it is, ${range < Infinity ? `the range is ${range}` : "fire is blocked"}`;
    if (range > this.ship.range)
      return [note(`${where}, and these guns reach ${this.ship.range}.`, "warning")];
    const firing = this.battle.ships.filter((ship) => {
      const joins =
        (orders.board.combine || target.fragile) &&
        new Plot(session.plan, ship).clause("fire")?.n === target.number;
      return ship === this.ship || (joins && rangeOf(ship, ship.range) < Infinity);
    });
    const guns = firing.reduce((sum, ship) => sum + new Plot(session.plan, ship).guns, 0);
    const whose = `${guns} gun${guns === 1 ? "" : "s"} of ${firing.map(({ number }) => `#${number}`).join(", ")}`;
    if (target.fragile)
      return [note(`${where}. It faces ${whose}: one stops it, and two destroy it.`, "arrival")];
    const guess =
      this.guesses.get(target.number) ??
      (target.guns ? Math.max(0, target.factor - target.guns) : target.factor >> 1);
    const odds = oddsRow(guns, guess);
    const guessed = (/** @type {number} */ n) => (this.guesses.set(target.number, n), session.show());
    return [
      note(`${where}.`, "arrival"),
      row(
        "Your guess at its defence",
        numberMenu("Guess at the defence", counts(0, Math.max(target.factor, guess)), guess, guessed),
      ),
      note(
        `${whose} against a guess of ${guess}: ` +
          (odds
            ? `odds ${odds.name}. Hits for a die of 1 to 6: ${odds.hits.join(", ")}.`
            : "below 1:5, so no effect."),
        "odds",
      ),
    ];
  }

  controls() {
    const { battle, ship, target } = this;
    const ships = battle.ships.map(
      ({ number, type }) => /** @type {[string, string]} */ ([`#${number} ${type}`, `${number}`]),
    );
    const pick = (/** @type {string} */ number) =>
      this.pick(battle.ships.find((ship) => `${ship.number}` === number) ?? ship);
    this.drawBoard();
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
      ...(target && ship.guns ? this.odds(target) : []),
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
