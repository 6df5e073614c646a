/** Questions for the kernel. They run no cell, and leave no trace in its history. */
import type { IOutput } from "@jupyterlab/nbformat";
import type { Kernel } from "@jupyterlab/services";

export type Connection = Kernel.IKernelConnection;

/** A cell's latest run, as runs.py recorded it. */
export interface Run {
  source: string;
  order: number;
  succeeded: boolean;
  outputs: IOutput[]; // only the course's, which may hold widgets
}

export interface Report {
  isNew: boolean; // nothing has run in it, and no page has set out to wake it
  runs: Record<string, Run | undefined>; // by cell id
}

const inPython = (truth: boolean) => (truth ? "True" : "False");

async function call(kernel: Connection, module: string, invocation: string): Promise<unknown> {
  const value = `__import__('importlib').import_module('lessonkit.${module}').${invocation}`;
  const request = { code: "", silent: true, stop_on_error: false, user_expressions: { value } };
  const { content } = await kernel.requestExecute(request).done;
  if (content.status === "error") throw new Error(content.evalue);
  if (content.status !== "ok") return call(kernel, module, invocation); // a cell ahead of it failed
  const result = content.user_expressions.value as {
    evalue: string;
    data?: Record<string, unknown>;
  };
  if (!result.data) throw new Error(result.evalue);
  return result.data["application/json"];
}

/** The reply comes once every cell that is ahead of the question has ended. */
export function reportOf(kernel: Connection, toWake = false): Promise<Report> {
  return call(kernel, "outputs.runs", `report(${inPython(toWake)})`) as Promise<Report>;
}

/** On slides, predictions are asked afresh. A kernel that lacks the course has none to tell. */
export function tellPredictions(kernel: Connection, presenting: boolean): void {
  call(kernel, "questions.predictions", `presenting(${inPython(presenting)})`).catch(() => null);
}

export function updateProgress(kernel: Connection): void {
  call(kernel, "questions.contents", "update_tables()").catch(() => null);
}
