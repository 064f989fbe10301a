// Plays the weeks on the chronicle's chart and plots.
{
  /** @typedef {[side: string, x: number, y: number, guns: number]} Stack */
  /** @typedef {[week: number, owners: [number, string | null][], fleets: Stack[], battles: [number, number][]]} Position */
  /**
   * @typedef {object} Annals
   * @property {Position[]} positions
   * @property {string[]} dates
   * @property {Record<string, Record<number, number>>[]} values For each plot, by side and week.
   * @property {[number, number]} span
   * @property {number} height
   */

  /** @type {<T extends Element>(id: string, kind: new () => T) => T} */
  const byId = (id, kind) => {
    const found = document.getElementById(id);
    if (found instanceof kind) return found;
    throw new Error(`The chronicle has no ${id}.`);
  };
  /** @type {Annals} */
  const { positions, dates, values, span, height } = JSON.parse(byId("history", HTMLElement).textContent ?? "");
  const slider = byId("week", HTMLInputElement);
  const button = byId("play", HTMLButtonElement);
  const weeks = positions.map(([week]) => week);
  const last = positions.length - 1;
  const stars = document.querySelectorAll("#chart .star");
  let timer = 0;

  /** @param {number} index */
  const paintStars = (index) => {
    const owners = new Map(positions.slice(0, index + 1).flatMap(([, changes]) => changes));
    stars.forEach((star, n) => star.setAttribute("class", `star ${owners.get(n + 1) ?? ""}`));
  };

  /** @param {Position} position */
  const paintFleets = ([, , fleets, battles]) => {
    const marks = fleets.map(([side, x, y, guns]) => {
      const r = Math.min(5, 1.2 + Math.sqrt(guns) / 4);
      return `<path class="${side}" d="M${x} ${height + 1 - y - r}l${r} ${1.7 * r}h${-2 * r}z"/>`;
    });
    const rings = battles.map(([x, y]) => `<circle cx="${x}" cy="${height + 1 - y}" r="6"/>`);
    byId("fleets", SVGGElement).innerHTML = [...marks, ...rings].join("");
  };

  /** @param {number} week */
  const paintPlots = (week) => {
    const first = Math.min(...weeks);
    const share = (week - first) / Math.max(1, Math.max(...weeks) - first);
    document.querySelectorAll("#plots figure").forEach((figure, n) => {
      const cursor = figure.querySelector(".cursor");
      cursor?.setAttribute("transform", `translate(${span[0] + share * (span[1] - span[0])})`);
      cursor?.removeAttribute("visibility");
      for (const output of figure.querySelectorAll("output")) {
        output.textContent = `${values[n]?.[output.dataset["side"] ?? ""]?.[week] ?? ""}`;
      }
    });
  };

  /** @param {number} index */
  const show = (index) => {
    const position = positions[index];
    if (!position) return;
    slider.valueAsNumber = index;
    byId("date", HTMLElement).textContent = `Week ${position[0]}: ${dates[index]}`;
    paintStars(index);
    paintFleets(position);
    paintPlots(position[0]);
  };

  const pause = () => {
    clearInterval(timer);
    timer = 0;
    button.textContent = "Play";
  };

  const play = () => {
    if (slider.valueAsNumber === last) show(0);
    button.textContent = "Pause";
    timer = window.setInterval(() => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : pause()), 150);
  };

  button.addEventListener("click", () => (timer ? pause() : play()));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  for (const link of document.querySelectorAll("[data-week]")) {
    link.addEventListener("click", () => {
      pause();
      show(Math.max(0, weeks.indexOf(Number(link.getAttribute("data-week")))));
    });
  }
  byId("controls", HTMLElement).hidden = false;
  show(last);
}
