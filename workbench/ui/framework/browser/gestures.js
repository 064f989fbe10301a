// Bokeh takes a pause after the button goes down for a gesture of its own, and a move of 5 pixels for none.

const NEVER = 2 ** 31 - 1;

function easeGestures({ listen }) {
  listen("pointerdown", ({ target }) => {
    const plot = target.closest(".sc-plot");
    if (!plot) return;
    const { UIGestures } = Bokeh.require("core/ui_gestures");
    UIGestures.press_threshold = NEVER;
    // At full view a square is under 3 pixels wide.
    UIGestures.move_threshold = plot.matches(".sc-strokes") ? 1.5 : 5;
  });
}
