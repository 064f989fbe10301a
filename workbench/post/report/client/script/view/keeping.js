// Keeping the draft: in the browser's storage, or with the workbench when the page is its Practice.

import { orders } from "../model/data.js";
import { session } from "../model/session.js";
import { byId } from "./dom.js";

/** The draft as it was last stored or fetched. */
let kept = "";

/** @type {(keep: (draft: string) => void) => void} */
const keepChanges = (keep) => session.watch(() => kept !== session.draft && keep((kept = session.draft)));

/** @type {(draft: string) => void} */
const takeUp = (draft) => session.write((kept = draft), Boolean(session.draft));

/** @type {(use: (storage: Storage) => void) => void} */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    byId("unkept").hidden = false;
  }
}

export function keepInBrowser() {
  withStorage((storage) => takeUp(storage.getItem(orders.draft) ?? ""));
  keepChanges((draft) => withStorage((storage) => storage.setItem(orders.draft, draft)));
  addEventListener("storage", ({ key, newValue }) => key === orders.draft && takeUp(newValue ?? ""));
}

export function keepInWorkbench() {
  keepChanges((draft) => parent.postMessage({ draft }, "*"));
  addEventListener("message", ({ source, data }) => {
    if (source === parent && typeof data?.draft === "string") takeUp(data.draft);
  });
}
