// Shows one step of each battle at a time.
for (const replay of document.querySelectorAll(".replay")) {
  const turns = replay.querySelectorAll(".replay-turn");
  const controls = replay.querySelector(".replay-controls");
  const slider = replay.querySelector("input");
  if (turns.length < 2 || !slider || !(controls instanceof HTMLElement && replay instanceof HTMLElement)) continue;
  const [back, next, play] = controls.querySelectorAll("button");
  if (!back || !next || !play) continue;
  const last = turns.length - 1;
  let shown = 0;
  let timer = 0;

  const stop = () => {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  };
  /** @param {number} wanted */
  const show = (wanted) => {
    shown = Math.max(0, Math.min(last, wanted));
    turns.forEach((turn, n) => turn.classList.toggle("replay-away", n !== shown));
    slider.valueAsNumber = shown;
    back.disabled = shown === 0;
    next.disabled = shown === last;
    if (shown === last) stop();
  };
  /** @param {number} wanted */
  const go = (wanted) => {
    stop();
    show(wanted);
  };

  back.onclick = () => go(shown - 1);
  next.onclick = () => go(shown + 1);
  slider.oninput = () => go(slider.valueAsNumber);
  play.onclick = () => {
    if (timer) {
      stop();
      return;
    }
    if (shown === last) show(0);
    play.textContent = "Pause";
    timer = window.setInterval(() => show(shown + 1), 1200);
  };
  replay.onkeydown = (event) => {
    const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
    if (step && event.target !== slider) go(shown + step);
  };
  controls.hidden = false;
  show(Number(replay.dataset["first"]));
}
