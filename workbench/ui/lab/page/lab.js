// Runs a page's notebook whenever it comes to the front or its kernel restarts, with the code folded.
// Any other notebook is left alone: it might have come in the mail.
(async () => {
  const pages = new Set(JSON.parse(document.getElementById("workbench-pages").textContent));
  while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 20));
  const app = window.jupyterapp;
  await app.started;

  const adopted = new WeakSet();
  const running = new WeakSet();
  let folded = true;
  let isFirstLoad = pages.has(location.pathname.split("/tree/")[1]);
  const firstAddress = location.pathname;

  const isPage = (panel) => Boolean(panel?.sessionContext && pages.has(panel.context.path));
  const openPages = () => [...app.shell.widgets("main")].filter(isPage);

  function fold(panel) {
    panel.toggleClass("sc-folded", folded);
    panel.toolbar.setHidden(folded);
  }

  // The widgets are made some time after the cell has run. A notebook that he has edited may have none.
  async function drawn(panel) {
    const awaited = () => panel.node.querySelector(".jp-OutputArea-output") && !panel.node.querySelector(".sc-body > *");
    for (let tries = 0; tries < 100 && awaited(); tries++) await new Promise((later) => setTimeout(later, 30));
  }

  async function run(panel) {
    if (running.has(panel)) return;
    running.add(panel);
    try {
      await panel.context.ready;
      await panel.sessionContext.ready;
      await panel.sessionContext.session?.kernel?.info;
      if (app.shell.currentWidget !== panel) return;
      panel.node.dataset.workbench = "running";
      await app.commands.execute("notebook:run-all-cells", { activate: false });
      if (panel.isDisposed) return;
      panel.content.deselectAll();
      panel.content.activeCellIndex = 0;
      await drawn(panel);
      panel.node.dataset.workbench = "ready";
    } finally {
      running.delete(panel);
      isFirstLoad = false;
    }
  }

  function adopt(panel) {
    adopted.add(panel);
    let restarted = false;
    panel.sessionContext.statusChanged.connect((_, status) => {
      if (status.endsWith("restarting")) {
        restarted = true;
        running.delete(panel);
        panel.node.dataset.workbench = "restarting";
      } else if (status === "idle" && restarted) {
        restarted = false;
        run(panel);
      }
    });
    panel.node.addEventListener("outdated", () => run(panel));
    // Outputs are never saved, so a run leaves nothing to ask about on closing.
    panel.context.model.stateChanged.connect((model, change) => {
      if (folded && change.name === "dirty" && change.newValue) setTimeout(() => (model.dirty = false));
    });
    // Jupyter's one-letter shortcuts would delete or retype the hidden cells.
    panel.node.addEventListener("keydown", (event) => {
      if (folded && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    });
  }

  // Lets the kernel free the page's widgets, unless another tab shows them.
  function leave(panel) {
    for (const gate of panel.node.querySelectorAll(".sc-gate")) gate.dispatchEvent(new Event("leave"));
  }

  // The kernel would else stand idle until the new notebook had joined it. See framework/built_early.py.
  // A page that is left while it loads may yet join the kernel, and be taken for the new one.
  function buildEarly(front, left) {
    const kernel = left.sessionContext.session?.kernel;
    if (adopted.has(front) || left.node.dataset.workbench !== "ready") return;
    const code = `__import__("workbench.ui.lab.preloading", fromlist=["_"]).build_early("${front.context.path}")`;
    kernel?.requestExecute({ code, silent: true, stop_on_error: false }).done.catch(() => {});
  }

  // The pages share a kernel, so each open notebook would get a copy of all that it sends.
  function closeOthers(front) {
    for (const panel of openPages()) {
      if (panel === front || (!folded && panel.context.model.dirty)) continue;
      leave(panel);
      buildEarly(front, panel);
      panel.dispose();
    }
  }

  function visit() {
    const panel = app.shell.currentWidget;
    if (!isPage(panel)) return;
    closeOthers(panel);
    if (!adopted.has(panel)) adopt(panel);
    fold(panel);
    run(panel);
  }

  // Lab writes the address at each change of notebook, even one that Back has made, and never reads it again.
  function followHistory() {
    const push = history.pushState.bind(history);
    history.pushState = (state, title, address) => {
      const { pathname } = new URL(address, location.href);
      if (pathname === location.pathname) history.replaceState(state, title, address);
      else if (pathname.includes("/tree/")) push(state, title, address);
    };
    window.addEventListener("popstate", () => {
      const front = app.shell.currentWidget, path = location.pathname.split("/tree/")[1];
      // Lab is still opening the page that was reloaded, and nobody can yet tell whether players share it.
      if (isFirstLoad) return push({}, "", firstAddress);
      // Players share the screen, and the page before may be the referee's.
      if (front?.node.querySelector(".sc-other-pages")) {
        push({}, "", `${location.pathname.split(/\/(doc|lab)\b/)[0]}/doc/tree/${front.context.path}`);
      } else if (path) app.commands.execute("docmanager:open", { path: decodeURIComponent(path) });
    });
  }

  app.commands.addCommand("workbench:show-code", {
    label: "Show Workbench Code",
    isToggled: () => !folded,
    execute: () => {
      folded = !folded;
      openPages().forEach(fold);
    },
  });
  followHistory();
  await app.restored;
  app.shell.collapseLeft();
  if (app.shell.isTopInSimpleModeVisible()) app.shell.toggleTopInSimpleModeVisibility();
  if (app.shell.isSideTabBarVisible("right")) app.shell.toggleSideTabBarVisibility("right");
  window.addEventListener("beforeunload", () => folded && openPages().forEach(leave));
  app.shell.currentChanged.connect(visit);
  visit();
  document.documentElement.dataset.workbench = "open";
})();
