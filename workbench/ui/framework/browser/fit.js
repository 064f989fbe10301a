// A Bokeh callback. It widens one range, so that squares stay square in a frame of any shape.
// The box that was last asked for stays in view, however often the window is resized.
export default ({ plot, post }) => {
  const { x_range: across, y_range: up } = plot;
  const state = (plot.fitting ??= {});
  if (state.due) return;
  state.due = true;
  // Later, so that both ranges of one change are in.
  setTimeout(() => {
    state.due = false;
    if (plot.properties.inner_width.is_unset || !(plot.inner_width > 0 && plot.inner_height > 0)) return;
    const frame = [plot.inner_width, plot.inner_height];
    const now = [across.start, across.end, up.start, up.end];
    if (String(now) !== String(state.fitted)) state.wanted = now;
    const [left, right, bottom, top] = state.wanted;
    const perPixel = Math.max((right - left) / frame[0], (top - bottom) / frame[1]);
    const [width, height] = frame.map((pixels) => perPixel * pixels);
    const fitted = [left + right - width, left + right + width, bottom + top - height, bottom + top + height].map((end) => end / 2);
    const moves = fitted.some((end, n) => Math.abs(end - now[n]) > perPixel / 2);
    state.fitted = moves ? fitted : now;
    if (moves) {
      across.setv({ start: fitted[0], end: fitted[1] });
      up.setv({ start: fitted[2], end: fitted[3] });
    }
    if (String(frame) !== String(state.frame)) post.tags = [JSON.stringify({ frame, window: state.fitted }), Math.random()];
    state.frame = frame;
  });
};
