export default {
  render({ model, el }) {
    const ended = new AbortController();
    const { signal } = ended;
    // On the window, so as to come before the widgets and Lab. Only this panel's events count.
    const listen = (kind, handler) =>
      window.addEventListener(
        kind,
        (event) => el.closest(".sc-panel")?.contains(event.target) && handler(event),
        { capture: true, signal },
      );
    guardPresses({ model, el, listen });
    easeGestures({ listen });
    keepTyping({ el, listen, signal });

    // A tab that comes to the front asks whether it is behind. If so, lab.js runs its notebook again.
    document.addEventListener("visibilitychange", () => document.hidden || model.send({ returned: true }), { signal });
    model.on("msg:custom", ({ outdated }) => {
      if (outdated && !document.hidden) el.dispatchEvent(new Event("outdated", { bubbles: true }));
    });

    model.send({ tabs: 1 });
    el.addEventListener("leave", () => model.send({ tabs: -1 }), { once: true });
    return () => ended.abort();
  },
};
