/** Runs a notebook for an audience, and knows which of its outputs can be believed. */
import type { Cell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { Signal } from "@lumino/signaling";
import { workingIn } from "./audience";
import { type Code, listCode } from "./code";
import { tagsOf } from "./dom";
import { type Connection, type Report, reportOf, tellPredictions } from "./kernel";
import type { Actions } from "./notice";
import { type Outcome, runQuietly } from "./quiet-run";

export interface Options {
  /** What must end before anything runs, such as a lesson's waking. */
  prepare?: () => Promise<void>;
  /** If so, what the kernel has run in page order, and is unchanged since, does not run again. */
  reusesRuns?: boolean;
  /** Called when code that is not the course's has given new outputs. */
  onWork?: () => void;
  goesOnAfterFailure?: boolean;
}

/** Answers and working are never shown, so can be of use only to a later cell that is added. */
function codeToRun(panel: NotebookPanel, all: Code[]): Code[] {
  const working = workingIn(panel.content.widgets);
  const code = all.map((each) => ({ ...each, isAnswer: each.isAnswer || working.has(each.cell) }));
  const lastOwn = code.findLastIndex((each) => !each.isCourses && !each.isAnswer);
  return code.filter((each, index) => !each.isAnswer || index < lastOwn);
}

/** How many of the cells, from the top, the kernel has run as they stand, and in this order. */
function countUpToDate(code: Code[], { runs }: Report): number {
  let order = 0;
  const stale = code.findIndex(({ id, source, isAnswer }) => {
    const run = runs[id];
    if (run?.source !== source) return true;
    if (isAnswer) return false;
    const isOutOfOrder = run.order < order;
    order = run.order;
    return isOutOfOrder || !run.succeeded;
  });
  return stale < 0 ? code.length : stale;
}

export class AudienceRun {
  readonly changed = new EventTarget();
  private outcomes = new Map<string, Outcome>();
  private state: "running" | "ran" | "restarted" = "running";
  private isPreparing = true;
  private hasEnded = false;

  constructor(
    private readonly panel: NotebookPanel,
    private readonly options: Options,
  ) {}

  private get kernel(): Connection | null {
    return this.panel.sessionContext.session?.kernel ?? null;
  }

  begin(): void {
    const session = this.panel.sessionContext;
    session.connectionStatusChanged.connect(() => this.become(this.state), this);
    const noteRestart = () => this.isPreparing || this.become("restarted");
    session.kernelChanged.connect(noteRestart, this);
    session.statusChanged.connect(
      (_, status) => /restarting|dead/.test(status) && noteRestart(),
      this,
    );
    void session.ready.then(() => this.run());
  }

  end(): void {
    Signal.clearData(this);
    this.hasEnded = true;
    if (this.kernel) tellPredictions(this.kernel, false);
  }

  /** What to show in place of a cell's outputs, or null if they are from this run. */
  excuseFor(cell: Cell): string | null {
    const outcome = this.outcomes.get(cell.model.id);
    if (cell.model.type !== "code" || outcome?.succeeded) return null;
    if (outcome?.error) return `This cell stopped with ${outcome.error}`;
    return outcome ? "This cell has not run, because one before it failed." : "";
  }

  status(): { text: string; actions?: Actions; isLive: boolean } {
    const { kernel, state } = this;
    if (kernel?.connectionStatus !== "connected" && !this.isPreparing) {
      const text = "Python has stopped, so nothing here responds. Start the course again.";
      return { text, isLive: false };
    }
    if (state === "restarted") {
      const text = "Python has restarted, so nothing here responds.";
      return { text, actions: { "Run it again": () => this.run() }, isLive: false };
    }
    if (state === "running") {
      return { text: "Running…", actions: { Stop: () => kernel?.interrupt() }, isLive: true };
    }
    const error = [...this.outcomes.values()].find(({ succeeded }) => !succeeded)?.error;
    const mustSay = error && !this.options.goesOnAfterFailure; // it may be on no slide
    return { text: mustSay ? `A cell stopped with ${error}` : "", isLive: true };
  }

  private become(state: AudienceRun["state"]): void {
    this.state = state;
    this.changed.dispatchEvent(new Event("change"));
  }

  private async run(): Promise<void> {
    const { kernel, options } = this;
    this.isPreparing = !!kernel;
    if (!kernel) return this.become("restarted");
    const outcomes = new Map<string, Outcome>();
    this.outcomes = outcomes;
    this.become("running");
    await options.prepare?.();
    this.isPreparing = false;
    if (this.hasEnded) return;
    tellPredictions(kernel, true);
    const code = codeToRun(this.panel, (await listCode(this.panel)).code);
    const report = options.reusesRuns && (await reportOf(kernel).catch(() => null));
    const due = code.slice(report ? countUpToDate(code, report) : 0);
    for (const each of code) if (!due.includes(each)) outcomes.set(each.id, { succeeded: true });
    this.become(this.state);

    const runs = due.map(async (each) => {
      const mayFail = each.isAnswer || tagsOf(each.cell).includes("raises-exception");
      const how = { waking: false, stopOnError: !mayFail && !options.goesOnAfterFailure };
      const outcome = await runQuietly(kernel, this.panel.context.model, each, how);
      if (outcome.succeeded || !mayFail) outcomes.set(each.id, outcome);
      this.become(this.state);
    });
    await Promise.all(runs);
    if (due.length && code.some((each) => !each.isCourses)) options.onWork?.();
    if (this.state === "running") this.become("ran");
  }
}
