import type { JupyterFrontEnd, JupyterFrontEndPlugin } from "@jupyterlab/application";
import { ICommandPalette, ToolbarButton } from "@jupyterlab/apputils";
import { INotebookTracker, type NotebookPanel, type NotebookToCModel } from "@jupyterlab/notebook";
import { ITableOfContentsTracker } from "@jupyterlab/toc";
import { element, kindsOf, shown } from "./dom";
import { leaveKeysToWidgets } from "./keys";
import { mendReadouts } from "./readouts";
import { recordPlace, returnTo, steerAfterRuns } from "./scrolling";
import { ask } from "./server";
import { Slides } from "./slides";
import style from "./style.css";
import { Veils } from "./veils";
import { Waker } from "./waking";

const PRESENT = "betalib:present";
const parts = new WeakMap<NotebookPanel, { veils: Veils; waker: Waker }>();
const watched = new WeakSet<object>(); // two views of one file share a context, and wake it once

let linkedTo: unknown = null; // the notebook, if any, to a section of which a link has just led

async function openLesson(panel: NotebookPanel, veils: Veils, waker: Waker): Promise<void> {
  const linksToSection = !!window.location.hash || linkedTo === panel.context.path;
  linkedTo = null;
  const [lesson] = await Promise.all([ask(panel, "open", {}), panel.context.ready]);
  panel.node.dataset.betalib = lesson ? "waking" : "other";
  if (!lesson || panel.isDisposed) return;
  veils.recall(lesson.settled);
  steerAfterRuns(panel.content);
  const onClick = () => void present(panel);
  const tooltip = "Run this lesson and show it as slides (Alt+P)";
  panel.toolbar.insertAfter(
    "cellType",
    PRESENT,
    new ToolbarButton({ label: "Slides", tooltip, onClick }),
  );
  if (!watched.has(panel.context)) waker.watch();
  watched.add(panel.context);
  await shown(panel.content.node);
  if (!linksToSection) await returnTo(panel.content, lesson.place);
  recordPlace(panel);
}

async function present(panel: NotebookPanel): Promise<void> {
  const found = parts.get(panel);
  if (!found || found.waker.presenting) return;
  const { veils, waker } = found;
  const setPresenting = (on: boolean) => {
    waker.presenting = on;
    waker.tellPredictions();
    veils.setPresenting(on);
  };
  const leave = () => setPresenting(false);
  setPresenting(true);
  window.addEventListener("pagehide", leave);
  await new Slides(panel, veils).present(panel.sessionContext.ready.then(() => waker.wake(true)));
  window.removeEventListener("pagehide", leave);
  leave();
}

function activate(
  app: JupyterFrontEnd,
  notebooks: INotebookTracker,
  contents: ITableOfContentsTracker | null,
  palette: ICommandPalette | null,
): void {
  document.head.append(element("style", "", style));
  leaveKeysToWidgets();
  notebooks.widgetAdded.connect((_, panel) => {
    const [veils, waker] = [new Veils(panel.content), new Waker(panel)];
    parts.set(panel, { veils, waker });
    const headings = () => contents?.get(panel) as NotebookToCModel | undefined;
    veils.changed.addEventListener("change", () => headings()?.refresh());
    mendReadouts(panel);
    void openLesson(panel, veils, waker);
  });

  app.commands.commandExecuted.connect((_, { id, args }) => {
    if (id === "rendermime:handle-local-link") linkedTo = args.id ? args.path : null;
  });
  notebooks.currentChanged.connect((_, panel) => {
    const showsProgress = panel?.content.widgets.some((cell) => kindsOf(cell).includes("contents"));
    if (showsProgress && panel?.node.dataset.betalib === "awake")
      void parts.get(panel)?.waker.wake();
  });

  app.commands.addCommand(PRESENT, {
    label: "Run and Present as Slides",
    isEnabled: () => !!notebooks.currentWidget,
    execute: () => void (notebooks.currentWidget && present(notebooks.currentWidget)),
  });
  palette?.addItem({ command: PRESENT, category: "Notebook Operations" });
  // Bound to the whole page, so that any shortcut of a site's or a user's own is a closer match.
  const selector = ":root:has(.jp-NotebookPanel :focus:not(:read-write))";
  app.commands.addKeyBinding({ command: PRESENT, keys: ["Alt P"], selector });
}

const plugin: JupyterFrontEndPlugin<void> = {
  id: "betalib:lessons",
  description: "Wakes, veils and presents the course's lessons.",
  autoStart: true,
  requires: [INotebookTracker],
  optional: [ITableOfContentsTracker, ICommandPalette],
  activate,
};

export default plugin;
