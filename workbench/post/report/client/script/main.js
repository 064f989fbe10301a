// Brings the report's chart to life. Without scripts, the page is the report alone.

import { data, orders, takesOrders } from "./model/data.js";
import { session } from "./model/session.js";
import { battlePane } from "./view/battle.js";
import { startChart } from "./view/chart.js";
import { startChoice } from "./view/choice.js";
import { byId, fill, stepper } from "./view/dom.js";
import { startEditor } from "./view/editor.js";
import { startFind } from "./view/find.js";
import { fleetPane, startFleets } from "./view/fleets.js";
import { keepInBrowser, keepInWorkbench } from "./view/keeping.js";
import { startSending } from "./view/sending.js";
import { sidePane } from "./view/settings.js";
import { yardPane } from "./view/yards.js";

/** @import { Child } from "./view/dom.js" */

/** @type {Record<string, () => Child[]>} */
const PANES = { Fleet: fleetPane, Build: yardPane, "All fleets": sidePane };
if (orders.battles.length) PANES.Battle = battlePane;

function drawPane() {
  const tabs = Object.keys(PANES).map((tab) =>
    stepper(tab, () => session.show({ tab }), { role: "tab", ariaSelected: `${tab === session.tab}` }),
  );
  fill(byId("tabs"), ...tabs);
  fill(byId("pane"), ...PANES[session.tab]());
}

document.documentElement.classList.add("live");
startChart();
startFind();
startChoice();
if (takesOrders) {
  if (!data.fleets.length) session.tab = "Build";
  startFleets();
  startEditor();
  session.watch(drawPane);
  if (orders.use === "practice") keepInWorkbench();
  else {
    keepInBrowser();
    startSending();
  }
}
