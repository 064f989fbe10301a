// Runs the workbench's own notebooks whenever one comes to the front or its kernel restarts, with the code folded.
// Any other notebook is left alone: it might have come in the mail.
(async () => {
  const ours = new Set(JSON.parse(document.getElementById("workbench-notebooks").textContent));
  while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 50));
  const app = window.jupyterapp;
  await app.restored;

  const adopted = new WeakSet();
  const running = new WeakSet();
  let folded = true;

  const isOurs = (panel) => Boolean(panel?.sessionContext && ours.has(panel.context.path));

  function fold(panel) {
    panel.toggleClass("sc-folded", folded);
    panel.toolbar.setHidden(folded);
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
      panel.content.deselectAll();
      panel.content.activeCellIndex = 0;
      panel.node.dataset.workbench = "ready";
    } finally {
      running.delete(panel);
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
    // Outputs are never saved, so a run leaves nothing to ask about on closing.
    panel.context.model.stateChanged.connect((model, change) => {
      if (folded && change.name === "dirty" && change.newValue) setTimeout(() => (model.dirty = false));
    });
    // Jupyter's one-letter shortcuts would delete or retype the hidden cells.
    panel.node.addEventListener("keydown", (event) => {
      if (folded && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    });
  }

  function visit() {
    const panel = app.shell.currentWidget;
    if (!isOurs(panel)) return;
    if (!adopted.has(panel)) adopt(panel);
    fold(panel);
    run(panel);
  }

  app.commands.addCommand("workbench:show-code", {
    label: "Show Workbench Code",
    isToggled: () => !folded,
    execute: () => {
      folded = !folded;
      for (const panel of app.shell.widgets("main")) if (isOurs(panel)) fold(panel);
    },
  });
  app.shell.collapseLeft();
  if (app.shell.isSideTabBarVisible("right")) app.shell.toggleSideTabBarVisibility("right");
  app.shell.currentChanged.connect(visit);
  visit();
})();
