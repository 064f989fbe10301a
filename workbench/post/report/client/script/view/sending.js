// Copy, Save and Mail: the whole orders, with their header and random words for the dice.

import { orders } from "../model/data.js";
import { say } from "../model/phrases.js";
import { session } from "../model/session.js";
import { byId, element, fill, note } from "./dom.js";

/** Windows and some mail programs cut a link at about 2,000 characters, and say nothing. */
const LONGEST_LINK = 1800;
const HEADER_LINE = /^\s*(?:campaign|side|mailing|password)\s*:|^\s*dice\s*:\s*$|^\s*end\s*$/i;

/** Five words of three syllables: 90 bits. */
function diceWords() {
  const bytes = crypto.getRandomValues(new Uint8Array(15));
  const syllables = Array.from(bytes, (byte) => "bdfghjklmnprstvz"[byte & 15] + "aiou"[(byte >> 4) & 3]);
  return syllables.join("").replace(/.{6}(?!$)/g, "$& ");
}

/** The same orders keep their words, so that a saved copy is the very text that was mailed. */
let last = { draft: "", text: "" };

function wholeText() {
  if (!last.text || last.draft !== session.draft) {
    const body = session.draft
      .split("\n")
      .filter((line) => !HEADER_LINE.test(line))
      .join("\n")
      .trim();
    const parts = [
      [...orders.header, `Dice: ${diceWords()}`].join("\n"),
      body,
      session.plan.lines.length ? "" : say("nothing"),
      "end\n",
    ];
    last = { draft: session.draft, text: parts.filter(Boolean).join("\n\n").toWellFormed() };
  }
  return last.text;
}

/** @type {(body: string) => string} */
function mailLink(body) {
  const to = encodeURIComponent(orders.referee).replace("%40", "@");
  return `mailto:${to}?subject=${encodeURIComponent(orders.subject)}&body=${encodeURIComponent(body.replaceAll("\n", "\r\n"))}`;
}

/** @type {(text: string, ...more: Node[]) => void} */
function tell(text, ...more) {
  const idle = note(`They say “${say("nothing")}”, so your fleets will carry on.`, "warning");
  fill(byId("sent"), note(text, "arrival"), ...more, !session.plan.lines.length && idle);
}

async function copy() {
  const text = wholeText();
  try {
    await navigator.clipboard.writeText(text);
    tell("The orders are copied. Paste them into a mail to the referee.");
  } catch {
    const whole = element("textarea", {
      value: text,
      readOnly: true,
      rows: 8,
      ariaLabel: "The whole orders",
    });
    tell("This browser does not let the page copy. The orders are selected here: copy them yourself.", whole);
    whole.select();
  }
}

function save() {
  const href = URL.createObjectURL(new Blob([wholeText()], { type: "text/plain;charset=utf-8" }));
  element("a", { href, download: orders.file }).click();
  tell(`The orders are saved as ${orders.file}. Attach it to a mail to the referee.`);
}

export function startSending() {
  const mail = /** @type {HTMLAnchorElement} */ (byId("mail"));
  byId("copy").onclick = copy;
  byId("save").onclick = (event) => void (event.detail > 1 || save());
  mail.onclick = (event) => {
    const fits = mailLink(wholeText()).length <= LONGEST_LINK;
    mail.href = fits ? mailLink(wholeText()) : "#sent";
    if (!fits || event.detail > 1) event.preventDefault();
    if (fits) return tell("Your mail program should open with the orders. If it does not, use Copy or Save.");
    const empty = element("a", { href: mailLink("") }, "Open an empty mail to the referee");
    tell(
      "These orders are too long for Mail to pass on whole. Use Copy and paste them, or Save and attach them.",
      empty,
    );
  };
  session.watch(() => {
    if (last.draft === session.draft) return;
    mail.href = "#sent";
    fill(byId("sent"));
  });
}
