import type { JupyterFrontEnd, JupyterFrontEndPlugin } from "@jupyterlab/application";
import { ICommandPalette, ToolbarButton } from "@jupyterlab/apputils";
import { PageConfig } from "@jupyterlab/coreutils";
import { INotebookTracker, type NotebookPanel, type NotebookToCModel } from "@jupyterlab/notebook";
import { ITableOfContentsTracker } from "@jupyterlab/toc";
import { AudienceRun } from "./audience-run";
import { ignoreSecondClicks, leaveKeysToWidgets } from "./controls";
import { element, shown } from "./dom";
import { Page } from "./page";
import { recordWork, showProgress } from "./progress";
import { mendReadouts } from "./readouts";
import { ignoreKernelsVersion, Saver } from "./saving";
import { recordPlace, returnTo, steerAfterRuns } from "./scrolling";
import { ask } from "./server";
import { Slides } from "./slides";
import style from "./style.css";
import { Veils } from "./veils";
import { Waker } from "./waking";

const PRESENT = "betalib:present";
const veilsOf = new WeakMap<NotebookPanel, Veils>();
const lessons = new WeakMap<object, { waker: Waker; saver: Saver }>(); // by file: it may have two views

let linkedTo: unknown = null; // the notebook, if any, to a section of which a link has just led

async function openLesson(app: JupyterFrontEnd, panel: NotebookPanel, veils: Veils): Promise<void> {
  const linksToSection = !!window.location.hash || linkedTo === panel.context.path;
  linkedTo = null;
  const [lesson] = await Promise.all([ask(panel, "open", {}), panel.context.ready]);
  panel.node.dataset.betalib = lesson ? "waking" : "other";
  if (!lesson || panel.isDisposed) return;
  veils.recall(lesson.settled);
  steerAfterRuns(panel.content);
  recordWork(panel);
  const onClick = () => void present(panel);
  const tooltip = "Run this lesson and show it as slides (Alt+P)";
  const slides = new ToolbarButton({ label: "Slides", tooltip, onClick });
  panel.toolbar.insertAfter("cellType", PRESENT, slides);
  if (!lessons.has(panel.context)) {
    const saver = new Saver(panel, app.serviceManager.contents);
    lessons.set(panel.context, { waker: new Waker(panel), saver });
    panel.disposed.connect(({ context }) => lessons.delete(context));
  }
  await shown(panel.content.node);
  if (!linksToSection) await returnTo(panel.content, lesson.place);
  recordPlace(panel);
}

function present(panel: NotebookPanel): void {
  const [veils, lesson] = [veilsOf.get(panel), lessons.get(panel.context)];
  if (!veils || document.querySelector(".betalib-presenter")) return;
  const options = lesson && {
    prepare: () => lesson.waker.done,
    reusesRuns: true,
    onWork: () => lesson.saver.noteRun(),
  };
  void new Slides(panel, veils, new AudienceRun(panel, options ?? {})).present();
}

/** For `betalib page`. Only the notebook in the address is run. */
function showAsPage(notebooks: INotebookTracker): void {
  const wanted = PageConfig.getOption("treePath");
  document.body.classList.add("betalib-only-page");
  notebooks.widgetAdded.connect(async (_, panel) => {
    if (panel.context.path !== wanted) return;
    const { sessionContext: session, context } = panel;
    session.kernelPreference = { ...session.kernelPreference, autoStartDefault: true };
    ignoreKernelsVersion(context.model);
    const veils = new Veils(panel.content);
    await context.ready;
    void new Page(panel, veils).present();
  });
}

function activate(
  app: JupyterFrontEnd,
  notebooks: INotebookTracker,
  contents: ITableOfContentsTracker | null,
  palette: ICommandPalette | null,
): void {
  document.head.append(element("style", "", style));
  ignoreSecondClicks();
  if (PageConfig.getOption("betalibPage")) {
    showAsPage(notebooks);
    return;
  }
  leaveKeysToWidgets();
  notebooks.widgetAdded.connect((_, panel) => {
    const veils = new Veils(panel.content);
    veilsOf.set(panel, veils);
    const headings = () => contents?.get(panel) as NotebookToCModel | undefined;
    veils.changed.addEventListener("change", () => headings()?.refresh());
    ignoreKernelsVersion(panel.context.model);
    mendReadouts(panel);
    void openLesson(app, panel, veils);
  });

  app.commands.commandExecuted.connect((_, { id, args }) => {
    if (id === "rendermime:handle-local-link") linkedTo = args.id ? args.path : null;
  });
  const comeBack = () => {
    const panel = notebooks.currentWidget;
    if (panel?.node.dataset.betalib === "awake") void showProgress(panel);
  };
  notebooks.currentChanged.connect(comeBack);
  window.addEventListener("focus", comeBack); // Notebook 7 opens each notebook in a browser tab

  app.commands.addCommand(PRESENT, {
    label: "Run and Present as Slides",
    isEnabled: () => !!notebooks.currentWidget,
    execute: () => notebooks.currentWidget && present(notebooks.currentWidget),
  });
  palette?.addItem({ command: PRESENT, category: "Notebook Operations" });
  // Bound to the whole page, so that any shortcut of a site's or a user's own is a closer match.
  const selector = ":root:has(.jp-NotebookPanel :focus:not(:read-write))";
  app.commands.addKeyBinding({ command: PRESENT, keys: ["Alt P"], selector });
}

const plugin: JupyterFrontEndPlugin<void> = {
  id: "betalib:lessons",
  description: "Wakes, saves, veils and presents the course's lessons.",
  autoStart: true,
  requires: [INotebookTracker],
  optional: [ITableOfContentsTracker, ICommandPalette],
  activate,
};

export default plugin;
