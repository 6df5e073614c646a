/**
 * Brings a lesson to life. A new kernel runs the course's own cells, as far as the first that is
 * anyone else's. A kernel that has been used runs nothing, and only gives its widgets back.
 */
import { NotebookActions, type NotebookPanel } from "@jupyterlab/notebook";
import { type Code, codeCells, type Listing, listCode } from "./code";
import { shown } from "./dom";
import { type Connection, type Report, reportOf } from "./kernel";
import { Notice } from "./notice";
import { showWidgets } from "./outputs";
import { runQuietly } from "./quiet-run";
import { afterRevert } from "./saving";
import { holdStill } from "./scrolling";

const PATIENCE_MS = 5000;
const BUSY = "A cell is still running. This lesson will be live when it ends.";

export class Waker {
  /** Resolves when all the waking that has been asked for is over. */
  done = Promise.resolve();
  private readonly notice: Notice;
  private userRuns = 0;
  private isOffering = false;
  private isCatchingUp = false;
  private failure: { id: string; error: string } | null = null;

  /** Wake now, and whenever there is reason to. Only for what the server calls a lesson. */
  constructor(private readonly panel: NotebookPanel) {
    this.notice = new Notice(panel.content.node);
    this.followKernel();
    this.followNotebook();
    const session = panel.sessionContext;
    if (session.session?.kernel) this.wake();
    else this.notice.say("Waking this lesson…");
    void session.ready.then(() => session.hasNoKernel && this.notice.clear());
  }

  private followKernel(): void {
    const { sessionContext: session, content } = this.panel;
    let release: (() => void) | null = null; // held from a restart, which itself resizes outputs
    let hasCrashed = false;
    session.kernelChanged.connect((_, { oldValue, newValue }) => {
      if (newValue && newValue !== oldValue) this.wake();
    }, this.panel);
    session.statusChanged.connect((_, status) => {
      if (!status.endsWith("restarting")) return;
      release ??= holdStill(content);
      hasCrashed ||= status === "autorestarting" && this.panel.node.dataset.betalib === "waking";
    }, this.panel);
    session.connectionStatusChanged.connect((_, status) => {
      if (status !== "connected" || !release) return;
      if (hasCrashed)
        this.catchUp(); // to wake it again might go on for ever
      else this.wake();
      void this.done.then(release);
      [release, hasCrashed] = [null, false];
    }, this.panel);
    session.iopubMessage.connect((_, { header, parent_header: asker }) => {
      const isAnotherTabs =
        "session" in asker && asker.session !== session.session?.kernel?.clientId;
      if (header.msg_type === "execute_input" && isAnotherTabs) this.catchUp();
    }, this.panel);
  }

  private followNotebook(): void {
    const { model } = this.panel.context;
    NotebookActions.executionScheduled.connect((_, { notebook }) => {
      if (notebook.model !== model) return;
      this.userRuns++;
      if (this.isOffering) this.catchUp();
    }, this.panel);
    afterRevert(this.panel, () => this.catchUp());
    model.cells.changed.connect(() => this.isOffering && this.catchUp(), this.panel);
  }

  private wake(): void {
    this.enqueue(async (kernel) => {
      this.panel.node.dataset.betalib = "waking";
      this.notice.say("Waking this lesson…");
      const release = holdStill(this.panel.content);
      try {
        await this.wakeWith(kernel);
      } finally {
        release();
        this.panel.node.dataset.betalib = "awake";
      }
    });
  }

  /** Show what the kernel has now, and run nothing. */
  private catchUp(): void {
    if (this.isCatchingUp) return;
    this.isCatchingUp = true;
    this.enqueue(async (kernel) => {
      this.isCatchingUp = false;
      const report = await reportOf(kernel);
      this.showWidgets(report, false);
      if (this.isOffering) this.offerTheRest(await listCode(this.panel), report);
    });
  }

  private enqueue(step: (kernel: Connection) => Promise<void>): void {
    const current = () => this.panel.sessionContext.session?.kernel;
    this.done = this.done
      .then(() => shown(this.panel.content.node))
      .then(async () => {
        const kernel = current();
        if (!kernel) this.isCatchingUp = false;
        await (kernel && step(kernel));
      })
      .catch((error) => {
        const isInterrupted = /Canceled future/.test(`${error}`); // the kernel went, and its next wakes
        if (isInterrupted) this.notice.clear();
        else this.notice.say(`This lesson could not be woken. ${error}`);
      });
  }

  private async wakeWith(kernel: Connection): Promise<void> {
    this.failure = null;
    const [listing, report] = await Promise.all([listCode(this.panel), this.settledReport(kernel)]);
    this.showWidgets(report, true);
    if (!report.isNew || listing.changedAnswers.length) return this.offerTheRest(listing, report);

    const stop = listing.code.findIndex((each) => !each.isCourses && !each.isAnswer);
    const due = listing.code
      .slice(0, stop < 0 ? undefined : stop)
      .filter(({ id, isCourses }) => isCourses && !report.runs[id]?.succeeded);
    // Sent all at once, so that whatever the user runs meanwhile comes after them.
    const options = { waking: true, stopOnError: true };
    const runs = due.map(async (code) => {
      const { error } = await runQuietly(kernel, this.panel.context.model, code, options);
      if (error) this.failure = { id: code.id, error };
    });
    await Promise.all(runs);
    this.offerTheRest(listing, await reportOf(kernel));
  }

  /** The kernel's report, once it has ended every cell that the user has started. */
  private async settledReport(kernel: Connection): Promise<Report> {
    const impatience = window.setTimeout(() => {
      if (kernel.status !== "starting")
        this.notice.say(BUSY, { "Stop it": () => kernel.interrupt() });
    }, PATIENCE_MS);
    const before = this.userRuns;
    const report = await reportOf(kernel, true).finally(() => window.clearTimeout(impatience));
    if (this.userRuns === before) return report;
    return { ...(await this.settledReport(kernel)), isNew: report.isNew };
  }

  /** Outputs that the user has cleared stay so, but a page that has just opened may lack some. */
  private showWidgets({ runs }: Report, evenIfEmpty: boolean): void {
    for (const cell of codeCells(this.panel)) {
      const { id, outputs, executionState } = cell.model;
      if (executionState === "running" || !(evenIfEmpty || outputs.length)) continue;
      showWidgets(this.panel.context.model, cell, runs[id]?.outputs ?? []);
    }
  }

  private offerTheRest({ code, changedAnswers }: Listing, { runs }: Report): void {
    const hasFailed = ({ id }: Code) => id === this.failure?.id && !runs[id]?.succeeded;
    const hasRun = (each: Code) => !!runs[each.id] && !hasFailed(each);
    const first = code.find((each) => !each.isAnswer && !hasRun(each));
    this.isOffering = !!first;
    for (const { cell } of code) cell.toggleClass("betalib-stopped", cell === first?.cell);
    if (!first) {
      this.notice.clear();
      return;
    }

    const where = `the cell that begins “${first.source.trim().split("\n")[0]?.slice(0, 40)}”`;
    let text = `This lesson has run only as far as ${where}.`;
    if (hasFailed(first)) text += ` It stopped with ${this.failure?.error}`;
    else if (!first.isCourses) text += " That cell was added or changed, so it waits for you.";
    else if (changedAnswers.length) {
      text = `This lesson waits for you, because it would run a changed file: ${changedAnswers.join(", ")}.`;
    }
    const rest = code.filter((each, index) => index >= code.indexOf(first) || !hasRun(each));
    this.notice.say(text, { "Run the rest": () => this.run(rest) });
  }

  private run(rest: Code[]): void {
    const cells = rest.map(({ cell }) => cell).filter((cell) => !cell.isDisposed);
    this.notice.clear();
    void NotebookActions.runCells(this.panel.content, cells, this.panel.sessionContext);
  }
}
