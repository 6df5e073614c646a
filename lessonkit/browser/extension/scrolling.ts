/** Keeps the reader's place: while cells run, while they step through, and from day to day. */
import type { Cell, CodeCell } from "@jupyterlab/cells";
import { type Notebook, NotebookActions, type NotebookPanel } from "@jupyterlab/notebook";
import { ask, type Place } from "./server";

const SETTLING_MS = 1000; // widgets appear a little after their cell has run
const holds = new WeakMap<Notebook, Anchor & { count: number }>();

interface Anchor {
  keep(): void;
  stop(): void;
}

/** How far below the top of the view an element starts. */
function depth(notebook: Notebook, node: Element): number {
  return node.getBoundingClientRect().top - notebook.outerNode.getBoundingClientRect().top;
}

/** If so, JupyterLab attaches only the cells in view, and anchors them itself. */
function isWindowed(notebook: Notebook): boolean {
  return notebook.notebookConfig.windowingMode === "full";
}

function topCell(notebook: Notebook): Cell | undefined {
  return notebook.widgets.find(({ node }) => depth(notebook, node) + node.offsetHeight > 1);
}

/** Keep what is at the top of the view there, and let no output collapse, until released. */
export function holdStill(notebook: Notebook): () => void {
  const hold = holds.get(notebook) ?? { count: 0, ...anchor(notebook) };
  holds.set(notebook, hold);
  hold.count++;
  return () =>
    window.setTimeout(() => {
      if (--hold.count) return;
      holds.delete(notebook);
      hold.stop();
    }, SETTLING_MS);
}

function anchor(notebook: Notebook): Anchor {
  const view = notebook.outerNode;
  const position = (node: Element) => depth(notebook, node) + view.scrollTop;
  let [node, was]: [HTMLElement | undefined, number] = [undefined, 0];
  const keep = () => {
    const shift = node?.offsetParent ? position(node) - was : 0;
    if (Math.abs(shift) >= 1 && !isWindowed(notebook)) view.scrollTop += shift;
    node = topCell(notebook)?.node;
    was = node ? position(node) : 0;
  };
  view.classList.add("betalib-held");
  keep(); // before anything is measured, which may itself move cells that were never laid out
  const resizes = new ResizeObserver(keep);
  const nodes = notebook.widgets.map((cell) => cell.node);
  for (const each of nodes) resizes.observe(each);
  const pictures = nodes.filter((each) => each.querySelector(".jp-OutputArea-child"));
  const heights = pictures.map((each) => each.offsetHeight);
  pictures.forEach((each, index) => {
    each.style.minHeight = `${heights[index]}px`;
  });
  view.addEventListener("scroll", keep);
  keep();

  const stop = () => {
    for (const each of pictures) each.style.minHeight = "";
    keep();
    resizes.disconnect();
    view.removeEventListener("scroll", keep);
    view.classList.remove("betalib-held");
  };
  return { keep, stop };
}

/**
 * JupyterLab scrolls to the middle of the next cell after Shift+Enter, and to the last cell after
 * Run All. It has no setting for either, so its one scroll after a run is taken over here.
 */
export function steerAfterRuns(notebook: Notebook): void {
  let batch: Cell[] = []; // the cells of the command that is being carried out, if any
  const scrollToItem = notebook.scrollToItem.bind(notebook);
  notebook.scrollToItem = async (...where) => {
    if (!batch.length) await scrollToItem(...where);
  };
  const gather = (_: unknown, run: { notebook: Notebook; cell: Cell }) => {
    if (run.notebook !== notebook || batch.push(run.cell) > 1) return;
    const [before, release] = [notebook.activeCellIndex, holdStill(notebook)];
    const finish = (_: unknown, done: { notebook: Notebook }) => {
      if (done.notebook !== notebook) return;
      NotebookActions.selectionExecuted.disconnect(finish);
      release();
    };
    NotebookActions.selectionExecuted.connect(finish);
    // A command schedules its cells, moves on and scrolls without a pause. This comes after it.
    queueMicrotask(() => {
      const isOneCell = batch.length === 1;
      batch = [];
      if (isOneCell) stepOn(notebook, run.cell);
      else if (notebook.activeCellIndex === notebook.widgets.length - 1) {
        notebook.activeCellIndex = before;
      }
    });
  };
  NotebookActions.executionScheduled.connect(gather, notebook);
  NotebookActions.executed.connect((sender, run) => {
    if (run.cell.model.type === "markdown") gather(sender, run);
  }, notebook);
}

/** Bring the next cell into view, as far as that keeps in view the top of what has just run. */
function stepOn(notebook: Notebook, ran: Cell): void {
  const next = notebook.activeCell?.node;
  if (!next?.offsetParent) {
    notebook.scrollToItem(notebook.activeCellIndex).catch(() => null);
    return;
  }
  const view = notebook.outerNode;
  const top = depth(notebook, next);
  const wanted = Math.min(top, Math.max(0, top + next.offsetHeight - view.clientHeight));
  const isCode = ran.model.type === "code";
  const outputs = (ran as CodeCell).outputArea?.node;
  const most = depth(notebook, outputs?.offsetParent ? outputs : ran.node);
  view.scrollTop += isCode || most >= 0 ? Math.min(wanted, most) : wanted;
}

export async function returnTo(notebook: Notebook, place: Partial<Place>): Promise<void> {
  const index = notebook.widgets.findIndex((cell) => cell.model.id === place.cell);
  const cell = notebook.widgets[index];
  if (!cell || (!index && !place.offset)) return;
  while (!cell.node.isConnected && !cell.isDisposed && !isWindowed(notebook)) {
    await new Promise(requestAnimationFrame); // cells are attached a few at a time
  }
  if (cell.isDisposed || notebook.outerNode.scrollTop) return; // the reader has set off already
  notebook.activeCellIndex = index;
  await notebook.scrollToItem(index, "start").catch(() => null);
  // The cells around it are laid out only now that they are in view, and take a moment to settle.
  const release = holdStill(notebook);
  for (let frame = 0; frame < 10 && cell.node.offsetParent; frame++) {
    holds.get(notebook)?.keep();
    notebook.outerNode.scrollTop += depth(notebook, cell.node) + (Number(place.offset) || 0);
    holds.get(notebook)?.keep();
    await new Promise(requestAnimationFrame);
  }
  release();
}

/** Tell the server the place now, and whenever the reader has moved or come back to this tab. */
export function recordPlace(panel: NotebookPanel): void {
  const notebook = panel.content;
  let timer = 0;
  const record = () => {
    const cell = panel.isVisible && !panel.isDisposed && topCell(notebook);
    if (!cell) return;
    const offset = Math.max(0, -depth(notebook, cell.node));
    void ask(panel, "place", { cell: cell.model.id, offset });
  };
  const soon = () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(record, 400);
  };
  notebook.outerNode.addEventListener("scroll", soon);
  panel.node.addEventListener("focusin", soon);
  record();
}
