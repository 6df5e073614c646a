/** Runs a cell as JupyterLab does, but leaves its stored outputs alone unless it succeeds. */
import type { CodeCell } from "@jupyterlab/cells";
import type { IOutput } from "@jupyterlab/nbformat";
import type { Kernel, KernelMessage } from "@jupyterlab/services";

export type Outcome =
  | { kind: "ran"; outputs: IOutput[]; count: number | null }
  | { kind: "failed"; error: string }
  | { kind: "hung" } // it outlasted its time
  | { kind: "died" } // the kernel crashed, in this cell or in one that was ahead of it
  | { kind: "unreached" };

const OUTPUTS = ["display_data", "execute_result", "stream"];

export async function runQuietly(
  kernel: Kernel.IKernelConnection,
  cellId: string,
  code: string,
  seconds: number | null,
  onHang: () => unknown,
): Promise<Outcome> {
  if (kernel.isDisposed) return { kind: "unreached" };
  const request = { code, stop_on_error: false, allow_stdin: false };
  const future = kernel.requestExecute(request, true, { cellId });
  let outputs: IOutput[] = [];
  let [late, died, timer] = [false, false, 0];
  const watch = (_: unknown, status: Kernel.Status) => {
    died ||= status === "autorestarting";
  };
  kernel.statusChanged.connect(watch);

  future.onIOPub = ({ header, content }: KernelMessage.IIOPubMessage) => {
    const type = header.msg_type;
    if (OUTPUTS.includes(type)) outputs.push({ ...content, output_type: type });
    if (type === "clear_output") outputs = [];
    // Timed from its start: the wait behind other cells is not this one's fault.
    if (type !== "execute_input" || seconds === null) return;
    timer = window.setTimeout(() => {
      late = true;
      onHang();
      void kernel.interrupt();
    }, seconds * 1000);
  };

  const reply = await future.done.catch(() => null);
  window.clearTimeout(timer);
  kernel.statusChanged.disconnect(watch);
  if (!reply) return { kind: died ? "died" : "unreached" };
  if (late) return { kind: "hung" };
  const { content } = reply;
  if (content.status === "ok") return { kind: "ran", outputs, count: content.execution_count };
  const error = content.status === "error" ? `${content.ename}: ${content.evalue}` : "cancelled";
  return { kind: "failed", error };
}

export function showOutputs(cell: CodeCell, outputs: IOutput[], count: number | null): void {
  cell.model.clearExecution(); // first: it trusts the cell, and stored outputs may be a stranger's
  for (const output of outputs) cell.model.outputs.add(output);
  cell.model.executionCount = count;
}
