// Making the page's controls. Text goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => children.filter((child) => child !== false && child != null);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...present(children));
  return made;
}

/**
 * Replaces what a part of the page holds. The keyboard's focus goes to the control of the same name.
 * @type {(part: Element, ...children: Child[]) => void}
 */
export function fill(part, ...children) {
  /** @type {(control: Element) => string | null} */
  const nameOf = (control) => control.ariaLabel ?? control.textContent;
  const focused = part.contains(document.activeElement) && document.activeElement;
  const nodes = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  // What stays is not moved, so that a list keeps its scrolling and a picture the finger on it.
  for (const old of [...part.childNodes]) if (!nodes.includes(old)) old.remove();
  let next = part.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else part.insertBefore(node, next);
  }
  const controls = focused ? [...part.querySelectorAll("button, select, input")] : [];
  const heir = focused && controls.find((control) => nameOf(control) === nameOf(focused));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * The second half of a double click would land on whatever the first has drawn there, so it does nothing.
 * @type {(first: MouseEvent) => void}
 */
function ignoreSecondClick(first) {
  const ended = new AbortController();
  /** @type {(event: MouseEvent) => void} */
  const ignore = (event) => {
    if (event.detail < 2) return ended.abort();
    event.preventDefault();
    event.stopPropagation();
  };
  for (const kind of /** @type {const} */ (["mousedown", "click", "dblclick"]))
    if (first.detail) addEventListener(kind, ignore, { capture: true, signal: ended.signal });
}

/**
 * A button that acts once for a double click.
 * @type {(label: string, action: () => void, more?: Partial<HTMLButtonElement>) => HTMLButtonElement}
 */
export const button = (label, action, more = {}) =>
  element(
    "button",
    { type: "button", onclick: (event) => (ignoreSecondClick(event), action()), ...more },
    label,
  );

/**
 * A button that is meant to be pressed again and again.
 * @type {(label: string, action: () => void, more?: Partial<HTMLButtonElement>) => HTMLButtonElement}
 */
export const stepper = (label, action, more = {}) => button(label, action, { onclick: action, ...more });

/** @type {(title: string, choices: [string, string][], value: string, chosen: (value: string) => void) => HTMLSelectElement} */
export function menu(title, choices, value, chosen) {
  const options = choices.map(([label, value]) => element("option", { value }, label));
  const select = element("select", { ariaLabel: title, onchange: () => chosen(select.value) }, ...options);
  select.selectedIndex = Math.max(
    0,
    choices.findIndex((choice) => choice[1] === value),
  );
  return select;
}

/** @type {(first: number, last: number) => number[]} */
export const counts = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** @type {(title: string, numbers: number[], value: number, chosen: (value: number) => void) => HTMLSelectElement} */
export const numberMenu = (title, numbers, value, chosen) =>
  menu(
    title,
    numbers.map((n) => [`${n}`, `${n}`]),
    `${value}`,
    (n) => chosen(Number(n)),
  );

/** @type {(title: string, control: HTMLElement) => HTMLElement} */
export const field = (title, control) =>
  element("label", { className: "field" }, element("span", {}, title), control);

/** @type {(label: string, checked: boolean, changed: (checked: boolean) => void) => HTMLElement} */
export function checkbox(label, checked, changed) {
  const box = element("input", {
    type: "checkbox",
    checked,
    ariaLabel: label,
    onchange: () => changed(box.checked),
  });
  return element("label", { className: "check" }, box, label);
}

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => element("div", { className: "row" }, ...children);

/** @type {(text: string, className?: string) => HTMLElement} */
export const note = (text, className = "aside") => element("p", { className }, text);

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
export function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.textContent = text;
  return made;
}
