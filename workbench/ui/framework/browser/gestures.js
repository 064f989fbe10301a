// Says what each press of the mouse on a plot is, before Bokeh hears of it. Bokeh would take a pause for a gesture
// of its own, a move of 5 pixels for none, and any two clicks within 0.3 s, but no others, for a double click.

const NEVER = 2 ** 31 - 1;

function isOnHandle(view, { clientX, clientY }) {
  const { points, pixels } = JSON.parse(view.model.tags[0] ?? '{"points": []}');
  const { left, top } = view.canvas_view.el.getBoundingClientRect();
  const { x_scale, y_scale } = view.frame;
  return points.some(([x, y]) => Math.hypot(left + x_scale.compute(x) - clientX, top + y_scale.compute(y) - clientY) <= pixels);
}

function easeGestures({ listen }) {
  let last = null;
  listen("pointerdown", (event) => {
    const plot = event.target.closest(".sc-plot");
    const view = plot && [...Bokeh.index].find((view) => view.frame && plot.contains(view.el));
    if (!view) return;
    const { UIGestures } = Bokeh.require("core/ui_gestures");
    const strokes = plot.matches(".sc-strokes") || isOnHandle(view, event);
    const { pan } = view.model.toolbar.gestures;
    view.model.stroking = strokes;
    pan.active = strokes ? null : (pan.tools[0] ?? null);
    UIGestures.press_threshold = NEVER;
    // At full view a square is under 3 pixels wide.
    UIGestures.move_threshold = strokes ? 1.5 : 5;
    UIGestures.doubletap_threshold = isSecondClick(event, last) ? NEVER : 0;
    last = event;
  });
}
