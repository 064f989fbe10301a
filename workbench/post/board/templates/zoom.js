// Lets each battle picture be zoomed and dragged. Counters, words and lines keep their size on the screen,
// so ships that overlap come apart.
{
  /** @typedef {{clientX: number, clientY: number}} Pointer */
  const CLOSEST = 16;
  // A picture's words are 80 of its units high, and are shown at 12 pixels where there is the room.
  const PIXELS_TO_A_UNIT = 12 / 80;
  /** @type {(value: number, least: number, most: number) => number} */
  const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
  /** @type {(a: Pointer, b: Pointer) => number} */
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  class Picture {
    /** @param {SVGSVGElement} svg */
    constructor(svg) {
      const { x, y, width, height } = svg.viewBox.baseVal;
      this.svg = svg;
      this.whole = new DOMRect(x, y, width, height);
      this.shown = this.whole;
    }

    get zoom() {
      return this.whole.width / this.shown.width;
    }

    /** Shows the picture with its top left at a point. @param {number} x @param {number} y @param {number} zoom */
    look(x, y, zoom) {
      const { svg, whole } = this;
      const [width, height] = [whole.width / zoom, whole.height / zoom];
      const [left, top] = [clamp(x, whole.x, whole.right - width), clamp(y, whole.y, whole.bottom - height)];
      this.shown = new DOMRect(left, top, width, height);
      svg.setAttribute("viewBox", [left, top, width, height].join(" "));
      svg.classList.toggle("zoomed", zoom > 1);
      const pin = Math.min(1, (PIXELS_TO_A_UNIT * width) / (svg.clientWidth || 1));
      svg.style.setProperty("--pin", `${pin}`);
      for (const group of svg.children) {
        for (const name of ["stroke-width", "font-size", "stroke-dasharray"]) {
          const lengths = group.getAttribute(name)?.split(" ").map((length) => `${Number(length) * pin}px`);
          if (lengths && group instanceof SVGElement) group.style.setProperty(name, lengths.join(" "));
        }
      }
    }

    /** The point stays where it is on the screen. @param {DOMPoint} point @param {number} factor */
    zoomAbout({ x, y }, factor) {
      const zoom = clamp(this.zoom * factor, 1, CLOSEST);
      const share = this.zoom / zoom;
      this.look(x + (this.shown.x - x) * share, y + (this.shown.y - y) * share, zoom);
    }

    /** Zooms on the ship nearest the middle, which may itself be empty space. @param {number} factor */
    zoomOnShips(factor) {
      const { x, y, width, height } = this.shown;
      const middle = new DOMPoint(x + width / 2, y + height / 2);
      /** @param {DOMPoint} point */
      const away = (point) => Math.hypot(point.x - middle.x, point.y - middle.y);
      const pins = [...this.svg.querySelectorAll(".pin:has(text)")].map(({ parentNode }) => {
        const matrix = parentNode instanceof SVGGElement ? parentNode.transform.baseVal[0]?.matrix : null;
        return matrix ? new DOMPoint(matrix.e, matrix.f) : middle;
      });
      const ship = pins.sort((a, b) => away(a) - away(b))[0] ?? middle;
      const zoom = clamp(this.zoom * factor, 1, CLOSEST);
      this.look(ship.x - this.whole.width / zoom / 2, ship.y - this.whole.height / zoom / 2, zoom);
    }

    /** @param {Pointer} pointer */
    under({ clientX, clientY }) {
      return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    }
  }

  /** @param {Picture} picture */
  const followPointers = (picture) => {
    const { svg } = picture;
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    svg.onpointerdown = (event) => {
      svg.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
    };
    svg.onpointermove = (event) => {
      const last = pointers.get(event.pointerId);
      if (!last) return;
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      const [from, to] = [picture.under(last), picture.under(event)];
      if (other) picture.zoomAbout(picture.under(other), apart(event, other) / (apart(last, other) || 1));
      else picture.look(picture.shown.x + from.x - to.x, picture.shown.y + from.y - to.y, picture.zoom);
    };
    svg.onpointerup = svg.onpointercancel = (event) => pointers.delete(event.pointerId);
    svg.ondblclick = (event) => picture.zoomAbout(picture.under(event), 2);
    // A bare wheel must go on scrolling the page.
    svg.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      picture.zoomAbout(picture.under(event), Math.exp(-clamp(event.deltaY, -30, 30) / 100));
    };
  };

  /** @type {(text: string, ariaLabel: string, onclick: () => void) => HTMLButtonElement} */
  const button = (textContent, ariaLabel, onclick) =>
    Object.assign(document.createElement("button"), { type: "button", textContent, ariaLabel, onclick });

  for (const svg of document.querySelectorAll(".replay-board > svg")) {
    if (!(svg instanceof SVGSVGElement && svg.parentElement)) continue;
    const picture = new Picture(svg);
    const buttons = Object.assign(document.createElement("div"), { className: "replay-zoom" });
    buttons.append(
      button("+", "Enlarge the picture", () => picture.zoomOnShips(2)),
      button("−", "Shrink the picture", () => picture.zoomOnShips(1 / 2)),
      button("Whole", "Show the whole picture", () => picture.look(0, 0, 1)),
    );
    svg.classList.add("zooms");
    svg.after(buttons);
    followPointers(picture);
    new ResizeObserver(() => picture.look(picture.shown.x, picture.shown.y, picture.zoom)).observe(svg.parentElement);
  }
}
