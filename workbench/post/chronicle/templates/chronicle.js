(() => {
  const byId = (id) => document.getElementById(id);
  const { positions, dates, values, span, height } = JSON.parse(byId("history").textContent);
  const slider = byId("week"), button = byId("play"), last = positions.length - 1;
  const stars = document.querySelectorAll("#chart .star");
  let timer = null;

  function paintStars(index) {
    const owners = new Map(positions.slice(0, index + 1).flatMap(([, changes]) => changes));
    stars.forEach((star, n) => star.setAttribute("class", `star ${owners.get(n + 1) ?? ""}`));
  }

  function paintFleets([, , fleets, battles]) {
    const marks = fleets.map(([side, x, y, guns]) => {
      const r = Math.min(5, 1.2 + Math.sqrt(guns) / 4);
      return `<path class="${side}" d="M${x} ${height + 1 - y - r}l${r} ${1.7 * r}h${-2 * r}z"/>`;
    });
    const rings = battles.map(([x, y]) => `<circle cx="${x}" cy="${height + 1 - y}" r="6"/>`);
    byId("fleets").innerHTML = [...marks, ...rings].join("");
  }

  function paintPlots(week) {
    const [first] = positions[0], share = (week - first) / Math.max(1, positions[last][0] - first);
    document.querySelectorAll("#plots figure").forEach((figure, n) => {
      const cursor = figure.querySelector(".cursor");
      cursor.setAttribute("transform", `translate(${span[0] + share * (span[1] - span[0])})`);
      cursor.removeAttribute("visibility");
      for (const output of figure.querySelectorAll("output")) {
        output.textContent = values[n][output.dataset.side][week] ?? "";
      }
    });
  }

  function show(index) {
    const [week] = positions[index];
    slider.value = index;
    byId("date").textContent = `Week ${week}: ${dates[index]}`;
    paintStars(index);
    paintFleets(positions[index]);
    paintPlots(week);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  }

  function play() {
    if (slider.valueAsNumber === last) show(0);
    button.textContent = "Pause";
    timer = setInterval(() => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : pause()), 150);
  }

  button.addEventListener("click", () => (timer ? pause() : play()));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  for (const link of document.querySelectorAll("[data-week]")) {
    link.addEventListener("click", () => {
      pause();
      show(Math.max(0, positions.findIndex(([week]) => week === Number(link.dataset.week))));
    });
  }
  byId("controls").hidden = false;
  show(last);
})();
