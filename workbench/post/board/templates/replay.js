for (const replay of document.querySelectorAll(".replay")) {
  const turns = replay.querySelectorAll(".replay-turn");
  if (turns.length < 2) continue;
  const slider = replay.querySelector("input");
  const play = replay.querySelector("[data-play]");
  const [back, next] = replay.querySelectorAll("[data-step]");
  const last = turns.length - 1;
  let shown = 0;
  let timer = null;

  const stop = () => {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  };
  const show = (wanted) => {
    shown = Math.max(0, Math.min(last, wanted));
    turns.forEach((turn, n) => turn.classList.toggle("replay-away", n !== shown));
    slider.value = shown;
    back.disabled = shown === 0;
    next.disabled = shown === last;
    if (shown === last) stop();
  };
  const go = (wanted) => {
    stop();
    show(wanted);
  };

  back.onclick = () => go(shown - 1);
  next.onclick = () => go(shown + 1);
  slider.oninput = () => go(Number(slider.value));
  play.onclick = () => {
    if (timer) return stop();
    if (shown === last) show(0);
    play.textContent = "Pause";
    timer = setInterval(() => show(shown + 1), 1200);
  };
  replay.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && event.target !== slider) go(shown + step);
  };
  replay.querySelector(".replay-controls").hidden = false;
  show(0);
}
