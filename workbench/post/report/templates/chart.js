(() => {
  const byId = (id) => document.getElementById(id);
  const { scale, size, home, places, zones, fleets } = JSON.parse(byId("gazetteer").textContent);
  const [chart, tip, choice] = ["chart", "tip", "choice"].map(byId);
  const zonesAt = new Map();
  for (const zone of zones) {
    for (const square of zone.squares) zonesAt.set(`${square}`, [...(zonesAt.get(`${square}`) ?? []), zone]);
  }
  const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

  // The middle of the picture in squares, and pixels to a square.
  let [x, y, zoom] = [0, 0, 1];
  const widest = () => Math.min(chart.clientWidth / (size[0] + 8), chart.clientHeight / (size[1] + 8));
  const within = (middle, span, squares) =>
    span >= squares + 8 ? (squares + 1) / 2 : clamp(middle, span / 2 - 3.5, squares + 4.5 - span / 2);
  const look = (atX, atY, wanted) => {
    zoom = clamp(wanted, widest(), 48);
    const [width, height] = [chart.clientWidth / zoom, chart.clientHeight / zoom];
    [x, y] = [within(atX, width, size[0]), within(atY, height, size[1])];
    const box = [x - 0.5 - width / 2, 0.5 - y - height / 2, width, height];
    chart.setAttribute("viewBox", box.map((length) => length * scale).join(" "));
  };
  const under = ({ clientX, clientY }) => {
    const { left, top, width, height } = chart.getBoundingClientRect();
    return [x + (clientX - left - width / 2) / zoom, y - (clientY - top - height / 2) / zoom];
  };
  const zoomAbout = (pointer, factor) => {
    const [pinX, pinY] = under(pointer);
    const share = zoom / clamp(zoom * factor, widest(), 48);
    look(pinX + (x - pinX) * share, pinY + (y - pinY) * share, zoom * factor);
  };

  const placeUnder = (event) => {
    const [atX, atY] = under(event);
    const away = (place) => Math.hypot(place.at[0] - atX, place.at[1] - atY);
    const nearest = places.reduce((best, place) => (away(place) < away(best) ? place : best));
    if (away(nearest) <= Math.max(0.75, (event.pointerType === "touch" ? 20 : 9) / zoom)) return nearest;
    return { at: [clamp(Math.round(atX), 1, size[0]), clamp(Math.round(atY), 1, size[1])], facts: [] };
  };
  const wordsFor = (place) => place.words ?? `(${place.at})`;
  const factsOf = (place) => {
    const facts = [...place.facts, ...(zonesAt.get(`${place.at}`) ?? []).map((zone) => zone.name)];
    return facts.length > 7 ? [...facts.slice(0, 6), `and ${facts.length - 6} more`] : facts;
  };
  const titleOf = (place) => (place.words ? `${place.words} at (${place.at})` : `(${place.at})`);

  const element = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent }, more);
  const fleetMenu = element("select", "", { ariaLabel: "Fleet to give the order to" });
  fleetMenu.append(element("option", "Which fleet?", { value: "" }));
  for (const { name, who } of fleets) fleetMenu.append(element("option", name, { value: `${who}: ` }));
  const orderButton = (words, said) => {
    const onclick = () => {
      const line = element("output", fleetMenu.value + words);
      said.replaceChildren(line);
      getSelection().selectAllChildren(line);
      said.append(document.execCommand("copy") ? " is copied. Paste it into your orders." : " is ready to copy.");
    };
    return element("button", words, { type: "button", onclick });
  };
  const choose = (place) => {
    const mark = { cx: (place.at[0] - 0.5) * scale, cy: (0.5 - place.at[1]) * scale, r: scale * 1.4 };
    for (const [name, value] of Object.entries(mark)) byId("chosen").setAttribute(name, value);
    const about = element("p", "");
    about.append(element("b", titleOf(place)), `\n${factsOf(place).join("\n")}`);
    const closed = zonesAt.get(`${place.at}`)?.some((zone) => zone.closed);
    const said = element("p", closed ? "No ship can go there." : "Click an order to copy it.", { className: "aside" });
    const orders = closed ? [] : (place.orders ?? [`go to ${wordsFor(place)}`]);
    const menu = fleets.length && !closed ? [fleetMenu] : [];
    choice.replaceChildren(about, ...menu, ...orders.map((words) => orderButton(words, said)), said);
  };

  const pointers = new Map();
  let travelled = 0;
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const hover = (event) => {
    const place = placeUnder(event);
    const onLeft = under(event)[0] < x;
    tip.textContent = [titleOf(place), ...factsOf(place)].join("\n");
    Object.assign(tip.style, { left: onLeft ? "" : ".5em", right: onLeft ? ".5em" : "" });
    tip.hidden = false;
  };
  chart.onpointerdown = (event) => {
    chart.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    travelled = pointers.size > 1 ? Infinity : 0;
  };
  chart.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return hover(event);
    pointers.set(event.pointerId, event);
    travelled += apart(event, last);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) zoomAbout(other, apart(event, other) / (apart(last, other) || 1));
    else look(x - (event.clientX - last.clientX) / zoom, y + (event.clientY - last.clientY) / zoom, zoom);
  };
  chart.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && travelled < 8) choose(placeUnder(event));
  };
  chart.onpointercancel = (event) => pointers.delete(event.pointerId);
  chart.onpointerleave = () => (tip.hidden = true);
  chart.ondblclick = (event) => zoomAbout(event, 1.6);
  // A bare wheel must go on scrolling the page.
  chart.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomAbout(event, Math.exp(-clamp(event.deltaY, -30, 30) / 100));
  };

  const find = (typed) => {
    const text = typed.trim().toLowerCase();
    const number = Number(text.replace(/^star\s*/, ""));
    const named = [...places.filter((place) => place.words), ...fleets];
    const nameOf = (one) => (one.words ?? one.name).toLowerCase();
    const found =
      places.find((place) => place.number === number) ??
      named.find((one) => nameOf(one) === text) ??
      named.find((one) => nameOf(one).includes(text));
    return found && places.find((place) => `${place.at}` === `${found.at}`);
  };
  byId("chart-tools").onsubmit = (event) => {
    event.preventDefault();
    const place = byId("find").value.trim() && find(byId("find").value);
    if (!place) return choice.replaceChildren(element("p", "No star or fleet of that name is on your chart."));
    look(...place.at, Math.max(zoom, 11));
    choose(place);
  };
  byId("zoom-in").onclick = () => look(x, y, zoom * 1.5);
  byId("zoom-out").onclick = () => look(x, y, zoom / 1.5);
  byId("zoom-home").onclick = () => look(...home, 11);
  byId("zoom-all").onclick = () => look(x, y, 0);
  addEventListener("resize", () => look(x, y, zoom));
  byId("chart-tools").hidden = false;
  chart.classList.add("live");
  look(...home, 11);
})();
