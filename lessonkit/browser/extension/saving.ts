/**
 * Keeps a lesson and its file in step. Work is saved when it is run, and when the learner looks
 * away. What another tab has saved is taken in first, so that neither tab's work is lost.
 */
import type { ICellModel } from "@jupyterlab/cells";
import { type INotebookModel, NotebookActions, type NotebookPanel } from "@jupyterlab/notebook";
import type { Contents, ServerConnection } from "@jupyterlab/services";
import { codeCells } from "./code";

type Writing = Map<string, string>; // what has been written in each cell, by its id, in page order

/** Outputs and folds aside: those change by reading alone. */
function writingIn(cell: ICellModel): string {
  const { tags, slideshow } = cell.metadata;
  return JSON.stringify([cell.type, cell.sharedModel.getSource(), tags, slideshow]);
}

/** Call `act` whenever the file has been read again. JupyterLab has no signal for that. */
export function afterRevert({ context }: NotebookPanel, act: () => void): void {
  const revert = context.revert.bind(context);
  context.revert = () => revert().then(act);
}

export class Saver {
  private saved: Writing; // as the file had it, when this tab last read or wrote it
  private hasRun = false; // since the last save
  private queue = Promise.resolve();
  private isDue = false;

  constructor(
    private readonly panel: NotebookPanel,
    private readonly contents: Contents.IManager,
  ) {
    this.saved = this.writing();
    this.followFile();
    let awaitsOutputs = false;
    NotebookActions.executionScheduled.connect((_, { notebook }) => {
      if (notebook.model !== panel.model) return;
      awaitsOutputs = true;
      this.noteRun(); // the code at once, since it may never end
    }, panel);
    NotebookActions.selectionExecuted.connect((_, { notebook }) => {
      if (notebook.model !== panel.model) return;
      this.hasRun ||= awaitsOutputs; // and then its outputs
      awaitsOutputs = this.isRunning();
      this.sync();
    }, panel);

    const listeners = new AbortController();
    const [sync, options] = [() => this.sync(), { signal: listeners.signal }];
    for (const type of ["blur", "focus", "visibilitychange", "pagehide"]) {
      (type === "visibilitychange" ? document : window).addEventListener(type, sync, options);
    }
    for (const type of ["focusin", "focusout"]) panel.node.addEventListener(type, sync, options);
    panel.disposed.connect(() => listeners.abort());
  }

  noteRun(): void {
    this.hasRun = true;
    this.sync();
  }

  private isRunning(): boolean {
    return codeCells(this.panel).some(({ model }) => model.executionState === "running");
  }

  private writing(): Writing {
    return new Map([...this.panel.context.model.cells].map((cell) => [cell.id, writingIn(cell)]));
  }

  /** However the file is saved or read: by this class, by a menu, or by JupyterLab's timer. */
  private followFile(): void {
    const { context } = this.panel;
    let saving = this.saved;
    context.saveState.connect((_, state) => {
      if (state === "started") saving = this.writing();
      if (state === "completed") this.saved = saving;
    }, this.panel);
    afterRevert(this.panel, () => {
      [this.saved, this.hasRun, context.model.dirty] = [this.writing(), false, false];
    });
  }

  private sync(): void {
    if (this.isDue) return;
    this.isDue = true;
    this.panel.node.dataset.betalibSaving = "true";
    this.queue = this.queue.then(async () => {
      this.isDue = false;
      await this.syncNow().catch(() => {}); // JupyterLab tells of a lost server or a failed save
      if (!this.isDue) delete this.panel.node.dataset.betalibSaving;
    });
  }

  private async syncNow(): Promise<void> {
    const { context } = this.panel;
    if (await this.fileHasChanged()) {
      if (this.isRunning()) return; // an output would have nowhere to go, so wait for the end
      await this.takeInFile();
    }
    const isEdited = JSON.stringify([...this.writing()]) !== JSON.stringify([...this.saved]);
    if (!(isEdited || this.hasRun) || !context.contentsModel?.writable) return;
    this.hasRun = false;
    await context.save();
  }

  private async fileHasChanged(): Promise<boolean> {
    const { context } = this.panel;
    const known = context.contentsModel?.hash;
    try {
      const { hash } = await this.contents.get(context.path, { content: false, hash: true });
      return hash !== known && known === context.contentsModel?.hash; // and not by a save of ours
    } catch (error) {
      if ((error as ServerConnection.ResponseError).response?.status === 404) return false;
      throw error;
    }
  }

  /** Read the file again, and put back what was written here. A cell changed in both is kept twice. */
  private async takeInFile(): Promise<void> {
    const { context } = this.panel;
    const before = this.saved;
    const cells = [...context.model.cells].map((cell) => ({
      id: cell.id,
      writing: writingIn(cell),
      json: cell.toJSON(),
    }));
    await context.revert();

    const { sharedModel } = context.model;
    let above = -1; // the place of the cell before this one
    for (const { id, writing, json } of cells) {
      const place = sharedModel.cells.findIndex((cell) => cell.getId() === id);
      const theirs = this.saved.get(id);
      if (place >= 0) above = place;
      if (writing === before.get(id) || writing === theirs) continue;
      const isOursAlone = place >= 0 && theirs === before.get(id);
      if (isOursAlone) sharedModel.deleteCell(above--);
      sharedModel.insertCell(++above, { ...json, id: place < 0 || isOursAlone ? id : undefined });
    }
  }
}

/** JupyterLab notes the kernel's name and version on opening. That is no change worth saving. */
export function ignoreKernelsVersion(model: INotebookModel): void {
  let hasJustTurnedDirty = false;
  model.stateChanged.connect((_, { name, newValue }) => {
    if (name !== "dirty" || !newValue) return;
    hasJustTurnedDirty = true;
    queueMicrotask(() => {
      hasJustTurnedDirty = false;
    });
  });
  model.metadataChanged.connect((_, { key }) => {
    const wasClean = !model.dirty || hasJustTurnedDirty;
    if (!wasClean || !["language_info", "kernelspec"].includes(key)) return;
    queueMicrotask(() => {
      model.dirty = false;
    });
  });
}
