/** Tells the server when the learner does something in a lesson, and keeps the contents up to date. */
import { NotebookActions, type NotebookPanel } from "@jupyterlab/notebook";
import { listCode } from "./code";
import { kindsOf } from "./dom";
import { updateProgress } from "./kernel";
import { ask } from "./server";

const CONTROLS =
  ":is(.jupyter-widgets, .betalib-veil) :is(button, input, select, textarea, .slider)";
let latest: NotebookPanel | null = null; // the lesson that the server last heard of

/** To run a cell or use a control starts a lesson. To look at it does not. */
export function recordWork(panel: NotebookPanel): void {
  const record = () => {
    if (latest !== panel) void ask(panel, "worked", {});
    latest = panel;
  };
  for (const type of ["pointerdown", "click", "keydown"]) {
    const listener = ({ target }: Event) => (target as Element).closest(CONTROLS) && record();
    panel.content.node.addEventListener(type, listener, true);
  }
  NotebookActions.executionScheduled.connect((_, { notebook }) => {
    if (notebook === panel.content) record();
  }, panel);
  window.addEventListener("blur", () => {
    latest = null; // another tab may speak meanwhile
  });
}

export async function showProgress(panel: NotebookPanel): Promise<void> {
  const kernel = panel.sessionContext.session?.kernel;
  if (!kernel || !panel.content.widgets.some((cell) => kindsOf(cell).includes("contents"))) return;
  const { changedAnswers } = await listCode(panel); // to count the exercises runs their files
  if (!changedAnswers.length) updateProgress(kernel);
}
