/** Runs a cell as JupyterLab does, but leaves its stored outputs alone unless it succeeds. */
import type { IOutput } from "@jupyterlab/nbformat";
import type { INotebookModel } from "@jupyterlab/notebook";
import type { KernelMessage } from "@jupyterlab/services";
import type { Code } from "./code";
import type { Connection } from "./kernel";
import { showOutputs } from "./outputs";

export interface Outcome {
  succeeded: boolean;
  error?: string; // a cell that never started has none
}

const OUTPUTS = ["display_data", "execute_result", "stream"];

export async function runQuietly(
  kernel: Connection,
  notebook: INotebookModel,
  { cell, id, source }: Code,
  options: { waking: boolean; stopOnError: boolean },
): Promise<Outcome> {
  const request = { code: source, stop_on_error: options.stopOnError, allow_stdin: false };
  const future = kernel.requestExecute(request, true, { cellId: id, waking: options.waking });
  const usersRun = cell.outputArea.future;
  let outputs: IOutput[] = [];
  future.onIOPub = ({ header, content }: KernelMessage.IIOPubMessage) => {
    const type = header.msg_type;
    if (OUTPUTS.includes(type)) outputs.push({ ...content, output_type: type });
    if (type === "clear_output") outputs = [];
  };

  const content = (await future.done.catch(() => null))?.content;
  if (content?.status === "error") {
    return { succeeded: false, error: `${content.ename}: ${content.evalue}`.slice(0, 200) };
  }
  if (content?.status !== "ok") return { succeeded: false };
  const userHasRunItSince = cell.isDisposed || cell.outputArea.future !== usersRun;
  if (!userHasRunItSince) showOutputs(notebook, cell, outputs, content.execution_count);
  return { succeeded: true };
}
