// A picture of squares that can be dragged, pinched, zoomed and tapped.

import { data } from "../model/data.js";
import { clamp, same } from "../model/squares.js";
import { shape } from "./dom.js";

/** @import { Square } from "../model/data.js" */
/** @typedef {{clientX: number, clientY: number}} Pointer */

const CLOSEST = 48;
const MARGIN = 4;

/** @type {(at: Square) => Square} */
export const point = ([x, y]) => [(x - 0.5) * data.scale, (0.5 - y) * data.scale];

/** @type {(squares: Square[], className: string) => SVGElement} */
export const track = (squares, className) =>
  shape("polyline", { points: squares.map(point).join(" "), class: className });

/** @type {(at: Square, radius: number, className: string) => SVGElement} */
export const disc = (at, radius, className) =>
  shape("circle", { cx: point(at)[0], cy: point(at)[1], r: radius * data.scale, class: className });

/** @type {(at: Square, text: string, className?: string) => SVGElement} */
export const caption = (at, text, className = "") =>
  shape("text", { x: point(at)[0], y: point(at)[1] - data.scale * 0.9, dy: "-.3em", class: className }, text);

/** @type {(squares: Square[], className: string, side?: number) => SVGElement} */
export function cells(squares, className, side = 1) {
  // Squares that run north one after another make one strip, so that half the chart is quick to draw.
  /** @type {[Square, number][]} */
  const strips = [];
  for (const at of squares) {
    const last = strips.at(-1);
    if (last && same(at, [last[0][0], last[0][1] + last[1]])) last[1] += side;
    else strips.push([at, side]);
  }
  const width = side * data.scale;
  const outlines = strips.map(
    ([[x, y], height]) => `M${point([x - 0.5, y - 0.5])}h${width}v${-height * data.scale}h${-width}z`,
  );
  return shape("path", { d: outlines.join(""), class: className });
}

/** @type {(a: Pointer, b: Pointer) => number} */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Viewport {
  /**
   * @param {HTMLElement} frame Its SVG children are moved together.
   * @param {[Square, Square]} bounds The south-west and north-east squares.
   * @param {(at: Square, reach: number) => void} tapped Given how many squares a finger may be out by.
   * @param {(at: Square, reach: number) => void} [hovered]
   */
  constructor(frame, bounds, tapped, hovered) {
    this.frame = frame;
    this.bounds = bounds;
    /** @type {Square} */
    this.middle = bounds[0];
    /** Pixels to a square. */
    this.zoom = 1;
    this.listen(tapped, hovered);
    new ResizeObserver(() => this.look(this.middle, this.zoom)).observe(frame);
  }

  get size() {
    return [this.frame.clientWidth, this.frame.clientHeight];
  }

  /** @param {number} zoom */
  allowed(zoom) {
    const [low, high] = this.bounds;
    const widest = Math.min(
      ...this.size.map((pixels, axis) => pixels / (high[axis] - low[axis] + 1 + 2 * MARGIN)),
    );
    return clamp(zoom, widest, CLOSEST);
  }

  /**
   * @param {Square} middle
   * @param {number} zoom
   */
  look(middle, zoom) {
    [this.middle, this.zoom] = [middle, zoom];
    if (!this.frame.clientWidth) return;
    this.zoom = this.allowed(zoom);
    const [width, height] = this.size.map((pixels) => pixels / this.zoom);
    const [x, y] = [width, height].map((span, axis) => {
      const [low, high] = [
        this.bounds[0][axis] - MARGIN + span / 2,
        this.bounds[1][axis] + MARGIN - span / 2,
      ];
      return low > high ? (low + high) / 2 : clamp(middle[axis], low, high);
    });
    this.middle = [x, y];
    const box = [...point([x - width / 2, y + height / 2]), width * data.scale, height * data.scale];
    for (const picture of this.frame.querySelectorAll(":scope > svg"))
      picture.setAttribute("viewBox", box.join(" "));
    const top = /** @type {SVGElement} */ (this.frame.querySelector(":scope > svg:last-of-type"));
    top.style.setProperty("--pixel", `${data.scale / this.zoom}px`);
  }

  /**
   * Shows all these squares, no closer than `zoom`.
   * @param {Square[]} squares
   * @param {number} zoom
   */
  fit(squares, zoom) {
    const ends = [0, 1]
      .map((axis) => squares.map((at) => at[axis]))
      .map((all) => [Math.min(...all), Math.max(...all)]);
    const fitting = ends.map(([low, high], axis) => this.size[axis] / (high - low + 3 * MARGIN));
    const [x, y] = ends.map(([low, high]) => (low + high) / 2);
    this.look([x, y], Math.min(zoom, ...fitting));
  }

  /**
   * @param {Pointer} pointer
   * @returns {Square} In fractions of a square.
   */
  under({ clientX, clientY }) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const [x, y] = this.middle;
    return [x + (clientX - left - width / 2) / this.zoom, y - (clientY - top - height / 2) / this.zoom];
  }

  /**
   * @param {number} factor
   * @param {Square} [pin] The point that stays where it is.
   */
  zoomBy(factor, pin = this.middle) {
    const share = this.zoom / this.allowed(this.zoom * factor);
    const [x, y] = pin.map((along, axis) => along + (this.middle[axis] - along) * share);
    this.look([x, y], this.zoom * factor);
  }

  /**
   * @param {(at: Square, reach: number) => void} tapped
   * @param {(at: Square, reach: number) => void} [hovered]
   */
  listen(tapped, hovered) {
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    const frame = this.frame;
    let travelled = 0;
    /** @type {(event: PointerEvent) => number} */
    const reach = (event) => Math.max(0.75, (event.pointerType === "touch" ? 20 : 9) / this.zoom);
    frame.onpointerdown = (event) => {
      frame.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
      travelled = pointers.size > 1 ? Infinity : 0;
    };
    frame.onpointermove = (event) => {
      const last = pointers.get(event.pointerId);
      if (!last) return hovered?.(this.under(event), reach(event));
      pointers.set(event.pointerId, event);
      travelled += apart(event, last);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      if (other) return this.zoomBy(apart(event, other) / (apart(last, other) || 1), this.under(other));
      const [from, to] = [this.under(last), this.under(event)];
      this.look([this.middle[0] + from[0] - to[0], this.middle[1] + from[1] - to[1]], this.zoom);
    };
    frame.onpointerup = (event) => {
      if (pointers.delete(event.pointerId) && travelled < 8) tapped(this.under(event), reach(event));
    };
    frame.onpointercancel = (event) => pointers.delete(event.pointerId);
    frame.ondblclick = (event) => this.zoomBy(1.6, this.under(event));
    // A bare wheel must go on scrolling the page.
    frame.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 100), this.under(event));
    };
  }
}

/**
 * The one of these that is nearest a tap, if it is within reach.
 * @template {{at: Square}} Thing
 * @param {Thing[]} things
 * @param {Square} at
 * @param {number} reach
 */
export function nearest(things, at, reach) {
  /** @type {Thing | undefined} */
  let found;
  for (const thing of things) {
    const away = Math.hypot(thing.at[0] - at[0], thing.at[1] - at[1]);
    if (away < reach) [found, reach] = [thing, away];
  }
  return found;
}
