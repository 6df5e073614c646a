/** Brings a lesson to life whenever it gets a kernel: its own cells first, then the learner's. */
import type { Cell, CodeCell } from "@jupyterlab/cells";
import { type INotebookModel, NotebookActions, type NotebookPanel } from "@jupyterlab/notebook";
import type { Kernel } from "@jupyterlab/services";
import { kindsOf, shown, tagsOf } from "./dom";
import { Notice } from "./notice";
import { type Outcome, runQuietly, showOutputs } from "./quiet-run";
import { holdStill } from "./scrolling";
import { ask, type Origin } from "./server";

const SECONDS = { answer: 5, edit: 30, patience: 10 };

interface Job extends Origin {
  cell: CodeCell;
  source: string; // as the server saw it, whatever has happened to the cell since
  isAnswer: boolean;
  outcome?: Outcome;
}

export class Waker {
  presenting = false;
  private readonly notice: Notice;
  private readonly runByUser = new Map<Cell, string>(); // since this waking began, with the source
  private readonly coursesOwn = new Set<string>();
  private queue = Promise.resolve();
  private deaths = 0; // wakings in a row in which the course's own code stopped the kernel

  constructor(private readonly panel: NotebookPanel) {
    this.notice = new Notice(panel.content.node);
    ignoreKernelsVersion(panel.context.model);
    NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
      if (notebook.model !== panel.model) return;
      this.runByUser.set(cell, cell.model.sharedModel.getSource());
      delete cell.node.dataset.betalibAsleep;
    }, panel);
  }

  /** Wake now, and with every new kernel. Only for a notebook that the server calls a lesson. */
  watch(): void {
    const session = this.panel.sessionContext;
    let release: (() => void) | null = null; // held from a restart, which itself resizes outputs
    session.kernelChanged.connect((_, { oldValue, newValue }) => {
      if (newValue && newValue !== oldValue) void this.wake();
    }, this.panel);
    session.statusChanged.connect((_, status) => {
      if (status.endsWith("restarting")) release ??= holdStill(this.panel.content);
    }, this.panel);
    session.connectionStatusChanged.connect((_, status) => {
      if (status !== "connected" || !release) return;
      void this.wake().then(release);
      release = null;
    }, this.panel);
    NotebookActions.executed.connect((_, { cell, error }) => {
      const source = this.runByUser.get(cell);
      const cancelled = error && !error.errorName; // it never started: one before it failed
      if (!source || cancelled || this.coursesOwn.has(source)) return;
      void ask(this.panel, "ran", { source, ended: error?.errorName !== "KeyboardInterrupt" });
    }, this.panel);

    if (session.session?.kernel) void this.wake();
    else this.notice.say("Waking this lesson…");
    void session.ready.then(() => session.hasNoKernel && this.notice.clear());
  }

  /** If the user has `asked`, any notebook runs, and any code in it. */
  wake(asked = false): Promise<void> {
    const kernel = this.panel.sessionContext.session?.kernel;
    this.queue = this.queue
      .then(() => shown(this.panel.content.node))
      .then(() => (kernel && !kernel.isDisposed ? this.wakeWith(kernel, asked) : undefined))
      .catch((error) => this.notice.say(`This lesson could not be woken. ${error}`));
    return this.queue;
  }

  /** Tell the kernel's predictions whether they are on a slide. */
  tellPredictions(): void {
    const module = "__import__('betalib.interaction.predictions', fromlist=['presenting'])";
    const code = `${module}.presenting(${this.presenting ? "True" : "False"})`;
    const kernel = this.panel.sessionContext.session?.kernel;
    const request = { code, silent: true, store_history: false, stop_on_error: false };
    if (kernel && !kernel.isDisposed) kernel.requestExecute(request).done.catch(() => null);
  }

  private async wakeWith(kernel: Kernel.IKernelConnection, asked: boolean): Promise<void> {
    this.notice.say("Waking this lesson…");
    this.panel.node.dataset.betalib = "waking";
    const impatience = window.setTimeout(() => {
      this.notice.say("Still waking this lesson. If a cell of yours is stuck, stop it.", {
        Interrupt: () => kernel.interrupt(),
        "Restart the kernel": () => this.panel.sessionContext.restartKernel(),
      });
    }, SECONDS.patience * 1000);
    const release = holdStill(this.panel.content);
    try {
      const jobs = await this.plan(asked);
      await this.runAll(kernel, jobs, asked);
      const killer = jobs.find((job) => job.outcome?.kind === "died");
      this.deaths = killer?.author === "course" ? this.deaths + 1 : 0;
      if (killer) await ask(this.panel, "ran", { source: killer.source, ended: false });
      this.report(jobs);
    } finally {
      window.clearTimeout(impatience);
      release();
      this.panel.node.dataset.betalib = "awake";
    }
  }

  private async plan(asked: boolean): Promise<Job[]> {
    const code = this.panel.content.widgets
      .filter((cell): cell is CodeCell => cell.model.type === "code")
      .map((cell) => ({ cell, id: cell.model.id, source: cell.model.sharedModel.getSource() }))
      .filter(({ source }) => source.trim());
    const cells = code.map(({ id, source }) => ({ id, source }));
    const reply = await ask(this.panel, "origins", { cells });
    if (!reply && !asked) return [];
    const jobs = code.map(({ cell, source }, index) => {
      const origin = reply?.cells[index] ?? { author: "course" as const, added: false };
      if (origin.author === "course") this.coursesOwn.add(source);
      const isAnswer = origin.added || tagsOf(cell).includes("exercise");
      return { ...origin, cell, source, isAnswer };
    });
    // To run one that asked for a hint would take the next hint.
    return jobs.filter(({ cell, isAnswer }) => !(isAnswer && kindsOf(cell).includes("hint")));
  }

  private async runAll(kernel: Kernel.IKernelConnection, jobs: Job[], asked: boolean) {
    const allowed = jobs.filter((job) => asked || job.author !== "unknown");
    if (!allowed.length || (this.deaths > 1 && !asked)) return;
    for (const { cell } of jobs) {
      if (cell.model.executionState !== "running") this.runByUser.delete(cell);
    }
    this.tellPredictions();
    // Sent all at once, so that whatever the user runs meanwhile comes after them.
    const lesson = allowed.filter((job) => !job.isAnswer);
    await Promise.all(lesson.map((job) => this.run(kernel, job, asked)));

    // A cell of the lesson that failed may need one that was added, so it gets a second turn.
    for (const job of allowed) {
      if (jobs.some(({ outcome }) => outcome?.kind === "died" || outcome?.kind === "unreached"))
        break;
      const due = job.isAnswer || job.outcome?.kind === "failed";
      if (due && !this.runByUser.has(job.cell)) await this.run(kernel, job, asked);
    }
  }

  private async run(kernel: Kernel.IKernelConnection, job: Job, asked: boolean): Promise<void> {
    const { cell, source, author } = job;
    const limit = job.isAnswer && !asked ? SECONDS.answer : SECONDS.edit;
    const note = (ended: boolean) => ask(this.panel, "ran", { source, ended });
    const earlier = cell.outputArea.future;
    const seconds = author === "course" ? null : limit;
    const outcome = await runQuietly(kernel, cell.model.id, source, seconds, () => note(false));
    job.outcome = outcome;
    if (outcome.kind !== "ran" || cell.isDisposed) return;
    if (author === "unknown") await note(true);
    if (cell.outputArea.future !== earlier) return; // the user has run it since

    const { model } = this.panel.context;
    const wasDirty = model.dirty;
    showOutputs(cell, outcome.outputs, outcome.count);
    model.dirty = wasDirty;
  }

  private report(jobs: Job[]): void {
    const live = jobs.filter(({ cell }) => !cell.isDisposed);
    for (const { cell } of live) delete cell.node.dataset.betalibAsleep;
    const asleep = live.filter(
      (job) => job.outcome?.kind !== "ran" && !this.runByUser.has(job.cell),
    );
    for (const job of asleep) job.cell.node.dataset.betalibAsleep = `Not woken: ${reason(job)}`;

    const inLesson = asleep.filter((job) => !job.isAnswer);
    const first = inLesson.find((job) => job.author === "unknown") ?? inLesson[0];
    if (!first) {
      this.notice.clear();
      return;
    }
    this.notice.say(`Part of this lesson is not awake. One cell was left: ${reason(first)}`, {
      "Show me": () => this.panel.content.scrollToCell(first.cell, "center"),
      "Run every cell": () => this.wake(true),
      Close: () => this.notice.clear(),
    });
  }
}

/** JupyterLab notes Python's version on opening. That alone is no change worth saving. */
function ignoreKernelsVersion(model: INotebookModel): void {
  let justChanged = false;
  model.stateChanged.connect((_, { name, newValue }) => {
    if (name !== "dirty" || !newValue) return;
    justChanged = true;
    queueMicrotask(() => {
      justChanged = false;
    });
  });
  model.metadataChanged.connect((_, { key }) => {
    if (key !== "language_info" || (model.dirty && !justChanged)) return;
    queueMicrotask(() => {
      model.dirty = false;
    });
  });
}

function reason({ outcome, author }: Job): string {
  if (outcome?.kind === "failed") return `it stopped with ${outcome.error.slice(0, 200)}`;
  if (outcome?.kind === "hung") return "it did not finish in time.";
  if (outcome || author !== "unknown") return "the kernel stopped.";
  return "this code is not the course's, and you have not run it to its end here.";
}
