// A press acts on what was on the screen when it was made, or not at all. gate.py is the other half.
//
// The gate's state is read by panel.css, which takes the mouse away from whatever must wait:
//   open     all is painted
//   busy     a menu, tick or plot has been used, and its answer is not painted yet
//   pressed  a button has been pressed, likewise
//   cooling  the answer is painted, but too lately for anyone to have read it

const READING_TIME = 300;
const BOXES = "textarea, input:is([type=text], [type=number], [type=password])";

function isSecondClick(event, first) {
  const apart = first ? Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) : Infinity;
  return apart < 5 && event.timeStamp - first.timeStamp < 500;
}

function guardPresses({ model, el, listen }) {
  const me = Math.random();
  const replies = new Map();
  const unentered = new Set();
  let [asked, waits, typed, lastPress, ours] = [0, 0, false, null, false];

  const panel = () => el.closest(".sc-panel");
  const frame = () => new Promise((drawn) => (document.hidden ? drawn() : requestAnimationFrame(drawn)));
  const stop = (event) => (event.preventDefault(), event.stopPropagation());

  function setState(state) {
    el.dataset.state = state;
    const waiting = state === "busy" || state === "pressed";
    for (const box of panel()?.querySelectorAll(BOXES) ?? []) box.readOnly = waiting;
  }

  // Twice, since ipywidgets holds a widget's newest value back until the one before it has been dealt with.
  async function kernelIsDone() {
    for (const _ of [1, 2]) {
      const ping = `${me} ${++asked}`;
      await new Promise((replied) => (replies.set(ping, replied), model.send({ ping })));
      replies.delete(ping);
    }
  }

  async function waitFor(state, work) {
    const mine = ++waits;
    const readable = performance.now() + READING_TIME;
    setState(state);
    await work;
    await new Promise((later) => setTimeout(later));
    await kernelIsDone();
    await frame();
    if (mine === waits && state === "pressed") {
      setState("cooling");
      await new Promise((later) => setTimeout(later, readable - performance.now()));
    }
    if (mine === waits) setState("open");
  }

  function enter(box) {
    unentered.delete(box);
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }

  // What is typed goes first. The kernel is then told what the press was made on, and gets the press.
  async function press(control, act) {
    const label = control.textContent;
    const stamp = { seen: model.get("actions"), unentered: unentered.size > 0 };
    for (const box of unentered) box.isConnected ? enter(box) : unentered.delete(box);
    // It always waits for a later task, since a button cannot be clicked from within its own click, as by Space.
    await (typed ? kernelIsDone() : new Promise((later) => setTimeout(later)));
    typed = false;
    if (!control.isConnected || control.textContent !== label) return;
    if (!control.matches(".widget-toggle-button")) model.send(stamp);
    ours = true;
    act();
    ours = false;
  }

  async function pressAndFocus(control, act, byKey) {
    await waitFor("pressed", press(control, act));
    // The keyboard goes on from the question that it raised, or from the message if what was pressed has gone.
    const focused = document.activeElement;
    const lost = focused.disabled || focused.contains(panel());
    const yes = byKey && panel()?.querySelector(".sc-yes");
    (yes || (lost ? panel()?.querySelector(".sc-message") : null))?.focus();
  }

  function used() {
    if (el.dataset.state !== "pressed") waitFor("busy");
  }

  listen("click", (event) => {
    const button = event.target.closest("button.jupyter-button");
    if (!button || ours) return;
    if (button.matches(".sc-repeats")) return el.dataset.state === "pressed" ? stop(event) : used();
    if (el.dataset.state !== "open" || event.detail > 1) return stop(event);
    // A file chooser opens only for the user's own click.
    if (button.matches(".widget-upload")) return void waitFor("pressed");
    stop(event);
    lastPress = event;
    pressAndFocus(button, () => button.click(), !event.detail);
  });

  // The first click of a double click may have put a plot or a link under the second.
  for (const kind of ["pointerdown", "click"]) {
    listen(kind, (event) => event.target.closest(".sc-plot, a, input") && isSecondClick(event, lastPress) && stop(event));
  }
  // Nor may the second select the words behind a button that is waiting.
  listen("mousedown", (event) => isSecondClick(event, lastPress) && event.preventDefault());

  listen("keydown", (event) => {
    const { key, target } = event;
    if (key === "Escape") panel().querySelector(".sc-cancel")?.click();
    if (key !== "Enter" || event.isComposing || target.matches("textarea")) return;
    if (event.repeat) return stop(event);
    if (!target.matches(`button, ${BOXES}`)) return;
    // A notebook would take the key for a command of its own.
    stop(event);
    if (target.matches("button")) return target.click();
    // A number box sends no word of Enter, so it presses the button.
    if (target.closest(".sc-presses-primary")) return target.closest(".sc-row").querySelector(".mod-primary").click();
    if (!target.closest(".sc-submits")) return enter(target);
    const submit = () => target.dispatchEvent(new KeyboardEvent("keypress", { keyCode: 13, bubbles: true }));
    if (el.dataset.state === "open") pressAndFocus(target, submit, true);
  });

  listen("input", ({ target }) => {
    if (!target.matches(BOXES)) return;
    typed = true;
    unentered.add(target);
  });
  listen("change", ({ target }) => target.matches(BOXES) || used());
  listen("pointerup", ({ target }) => target.closest(".sc-plot, .widget-slider") && used());

  model.on("msg:custom", ({ pong }) => replies.get(pong)?.());
  setState("open");
}
