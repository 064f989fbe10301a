// Picking a fleet, and the pane that shows its orders and offers the tasks that need no place.

import { orders } from "../model/data.js";
import { freshName } from "../model/names.js";
import { say } from "../model/phrases.js";
import { placeAt } from "../model/places.js";
import { session } from "../model/session.js";
import { distance } from "../model/squares.js";
import { foresee } from "../model/voyage.js";
import { lookAt, titleOf } from "./chart.js";
import { button, byId, checkbox, counts, element, field, fill, menu, note, numberMenu, row } from "./dom.js";
import { clauseList, settingMenus } from "./settings.js";

/** @import { PlannedFleet } from "../model/roster.js" */

const MOST_RESCUES = 6;
const picked = { count: 4, weeks: 1, other: "" };
/** The folds that are open. @type {Set<string>} */
const unfolded = new Set();

/** @type {(fleet: PlannedFleet) => boolean} */
const isIdle = (fleet) => !fleet.plan.length && fleet.speed > 0 && !fleet.detained;

/** @type {(name: string) => void} */
export function visit(name) {
  session.pick(name);
  if (session.fleet) lookAt(session.fleet.at);
  byId("fleet-bar").scrollIntoView({ block: "nearest" });
}

/** @type {(title: string, content: () => (HTMLElement | false)[]) => HTMLElement} */
function fold(title, content) {
  const summary = element("summary", {}, title);
  const details = element(
    "details",
    { open: unfolded.has(title) },
    summary,
    ...(unfolded.has(title) ? content() : []),
  );
  summary.onclick = () => {
    if (!unfolded.delete(title)) unfolded.add(title);
    fill(details, summary, ...(unfolded.has(title) ? content() : []));
    summary.focus();
  };
  return details;
}

/** @type {(fleet: PlannedFleet) => (HTMLElement | false)[]} */
function forecast(fleet) {
  if (!fleet.last) {
    const due = fleet.arrivals.map(([at, week]) => `${placeAt(at).label} in week ${week}`).join(", ");
    if (!fleet.tasks.length) return [note("It has no tasks.", "warning")];
    return [
      element("p", {}, "Its tasks: ", element("code", {}, fleet.programme), due && `. Due at ${due}.`),
      !fleet.plan.some(({ is }) => orders.last.includes(is)) &&
        checkbox("Keep these, and add new tasks after them", session.adding, (adding) =>
          session.show({ adding }),
        ),
    ];
  }
  const { legs, notes, week } = foresee(session.plan, fleet, fleet.plan);
  const stops = legs.map(({ place, week }) =>
    element("li", {}, week ? `${place.label} in week ${week}` : place.label),
  );
  const warnings = [
    ...new Set([...legs.flatMap((leg) => leg.dangers.map((danger) => danger.text)), ...notes]),
  ];
  return [
    element("ol", { id: "arrivals" }, ...stops),
    ...warnings.map((text) => note(text, "warning")),
    !week && note("The receipt will give the rest of its way and its weeks."),
  ];
}

/** @type {(fleet: PlannedFleet, is: string, label: string, blanks?: () => Record<string, string | number>) => HTMLElement} */
const task = (fleet, is, label, blanks = () => ({})) =>
  button(label, () => session.write(session.tasked(fleet, [say(is, blanks())])));

/** @type {(fleet: PlannedFleet) => (HTMLElement | false)[]} */
function usualTasks(fleet) {
  const kept = session.kept(fleet);
  if (orders.last.includes(kept.at(-1)?.is ?? "")) return [];
  const carries = fleet.gu + fleet.room > 0;
  /** @type {(is: string, label: string) => HTMLElement} */
  const nearest = (is, label) => {
    const loads = is !== "exploreNearest" && foresee(session.plan, fleet, kept).isEmptyAtYard;
    const tasks = () => [...(loads ? [say("loadFull")] : []), say(is, { n: picked.count })];
    return button(label, () => session.write(session.tasked(fleet, tasks())), {
      ariaLabel: `${label} nearest`,
    });
  };
  return [
    fleet.ships.length > 1 &&
      !fleet.last &&
      checkbox("Each ship by itself", session.each, (each) => session.show({ each })),
    row(
      "Nearest",
      numberMenu("How many stars", counts(1, 16), picked.count, (n) => (picked.count = n)),
      nearest("exploreNearest", "Explore"),
      carries && nearest("coloniseNearest", "Colonise"),
      carries && nearest("takeNearest", "Take"),
    ),
    row(
      carries && task(fleet, "loadFull", "Load full"),
      task(fleet, "home", "Go home"),
      task(fleet, "yard", "Go to nearest yard"),
      kept.length ? task(fleet, "repeat", "Repeat") : fleet.tasks.length > 0 && task(fleet, "stop", "Stop"),
    ),
    fold("More tasks", () => rareTasks(fleet)),
  ];
}

/** @type {(fleet: PlannedFleet) => (HTMLElement | false)[]} */
function rareTasks(fleet) {
  const others = [...session.plan.fleets.values()]
    .filter((other) => other !== fleet)
    .sort((a, b) => distance(a.at, fleet.at) - distance(b.at, fleet.at));
  const choices = others.map(({ name, words }) => /** @type {[string, string]} */ ([name, words]));
  const other = menu("The other fleet", choices, picked.other, (words) => (picked.other = words));
  const withOther = () => ({ fleet: other.value });
  return [
    row(
      task(fleet, "repair", "Repair"),
      fleet.gu + fleet.room > 0 && task(fleet, "unload", "Unload"),
      task(fleet, "wait", "Wait", () => ({ n: picked.weeks })),
      numberMenu("Weeks to wait", counts(1, 16), picked.weeks, (n) => (picked.weeks = n)),
    ),
    others.length > 0 &&
      row(
        task(fleet, "join", "Join", withOther),
        task(fleet, "follow", "Follow", withOther),
        task(fleet, "escort", "Escort", withOther),
        task(fleet, "waitFor", "Wait for", withOther),
        other,
      ),
    row(...others.flatMap((other) => rescues(fleet, other)).slice(0, MOST_RESCUES)),
  ];
}

/** @type {(fleet: PlannedFleet, other: PlannedFleet) => HTMLElement[]} */
function rescues(fleet, { name, words, ships, grabbed }) {
  const wrecks = ships.filter((ship) => ship.speed === 0);
  const tows = wrecks.map(({ number, type }) =>
    task(fleet, "tow", `Tow #${number} ${type}`, () => ({ numbers: `#${number}` })),
  );
  return grabbed ? [task(fleet, "ransom", `Pay ransom for ${name}`, () => ({ fleet: words }))] : tows;
}

/** @type {(fleet: PlannedFleet) => HTMLElement[]} */
function splitting(fleet) {
  const afloat = fleet.ships.filter((ship) => ship.number && ship.speed !== null);
  const kinds = [...new Set(afloat.map((ship) => ship.type))].map((type) => {
    const ships = afloat.filter((ship) => ship.type === type);
    return { type, ships, count: numberMenu(type, counts(0, Math.min(ships.length, 50)), 0, () => {}) };
  });
  const form = () => {
    const ships = kinds.flatMap(({ ships, count }) => ships.slice(0, Number(count.value)));
    if (!ships.length) return;
    const name = freshName(
      orders.designs.find(({ name }) => name === ships[0].type)?.fleet ?? "",
      session.plan,
    );
    session.add(say("form", { fleet: name, numbers: ships.map(({ number }) => `#${number}`).join(", ") }));
    session.pick(name);
  };
  const fields = kinds.map(({ type, count }) => field(type, count));
  return [element("div", { className: "fields" }, ...fields), row(button("Form a new fleet", form))];
}

export function fleetPane() {
  const { fleet, plan } = session;
  if (!fleet) {
    return plan.fleets.size
      ? [note("Pick a fleet above the chart, or click one on it. Then click the stars that it is to visit.")]
      : [note("You have no ships yet."), row(button("Build some", () => session.show({ tab: "Build" })))];
  }
  return [
    element("p", {}, element("b", {}, fleet.name), `: ${titleOf(placeAt(fleet.at))}, speed ${fleet.speed}`),
    note([...fleet.roster, fleet.standing].filter(Boolean).join("\n")),
    Boolean(fleet.detained) && note(fleet.detained, "warning"),
    clauseList(fleet.lines),
    ...forecast(fleet),
    ...usualTasks(fleet),
    fold("Options and guidelines", () => [settingMenus(fleet.words, fleet.lines)]),
    fleet.ships.filter((ship) => ship.number).length > 1 && fold("Split off ships", () => splitting(fleet)),
  ];
}

export function startFleets() {
  const select = /** @type {HTMLSelectElement} */ (byId("fleet"));
  const [back, next] = /** @type {HTMLButtonElement[]} */ ([byId("idle-back"), byId("idle-next")]);
  /** @type {(fleets: PlannedFleet[]) => void} */
  const stepThrough = (fleets) => {
    const after = fleets.findIndex((fleet) => fleet === session.fleet) + 1;
    visit([...fleets.slice(after), ...fleets].find(isIdle)?.name ?? "");
  };
  select.onchange = () => visit(select.value);
  next.onclick = () => stepThrough([...session.plan.fleets.values()]);
  back.onclick = () => stepThrough([...session.plan.fleets.values()].reverse());
  /** @type {object | undefined} */
  let listed;
  session.watch(() => {
    if (listed !== session.plan) {
      const fleets = [...session.plan.fleets.values()];
      const options = fleets.map(
        (fleet) => new Option(fleet.name + (isIdle(fleet) ? " (no tasks)" : ""), fleet.name),
      );
      const idle = fleets.filter(isIdle).length;
      select.replaceChildren(new Option("Pick a fleet", ""), ...options);
      next.textContent = `Next with no tasks (${idle})`;
      back.disabled = next.disabled = !idle;
      listed = session.plan;
    }
    select.value = session.fleet?.name ?? "";
  });
}
