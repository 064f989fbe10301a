// What is being typed outlives a reload, in any box but a password's. It is kept in this tab alone.

const TYPING = "workbench typing";

function keepTyping({ el, listen, signal }) {
  const touched = new Set();
  const panel = () => el.closest(".sc-panel");
  const nameOf = (box) => box.labels[0]?.textContent.trim() || box.placeholder;
  // The title names the page, the campaign and its week, so nothing comes back to another.
  const place = () => [...(panel()?.querySelectorAll(".sc-title > :not(nav)") ?? [])].map((part) => part.textContent).join();

  function keep() {
    const boxes = [...touched].filter((box) => box.offsetParent && box.type !== "password");
    const typed = boxes.map((box) => [nameOf(box), box.value]);
    if (typed.length) sessionStorage.setItem(TYPING, JSON.stringify({ at: place(), typed }));
  }

  function fill(box, text) {
    if (box.value === text || box.disabled) return;
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    if (box.type === "number") box.dispatchEvent(new Event("change", { bubbles: true }));
    box.focus();
  }

  // The widgets appear one by one, and nothing says when the last is there.
  async function bringBack({ at, typed }) {
    const waiting = new Map(typed);
    for (let tries = 0; waiting.size && tries < 50 && !signal.aborted; tries++) {
      await new Promise((later) => setTimeout(later, 60));
      for (const box of at === place() ? panel().querySelectorAll(BOXES) : []) {
        if (box.offsetParent && waiting.has(nameOf(box))) fill(box, waiting.get(nameOf(box)));
        if (box.offsetParent) waiting.delete(nameOf(box));
      }
    }
  }

  listen("input", ({ target }) => target.matches(BOXES) && touched.add(target));
  window.addEventListener("beforeunload", keep, { signal });
  const kept = JSON.parse(sessionStorage.getItem(TYPING));
  sessionStorage.removeItem(TYPING);
  if (kept) bringBack(kept);
}
