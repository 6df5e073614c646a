/** Puts live outputs into a cell, without marking its notebook as changed. */
import type { CodeCell } from "@jupyterlab/cells";
import type { IMimeBundle, IOutput } from "@jupyterlab/nbformat";
import type { INotebookModel } from "@jupyterlab/notebook";

const VIEW = "application/vnd.jupyter.widget-view+json";
const FOR_THE_FILE = ["image/png", "application/vnd.betalib.picture"]; // waking makes neither
const HARMLESS = ["text/plain", "image/png", "image/jpeg"];

const dataOf = (output?: IOutput) => (output?.data ?? {}) as IMimeBundle;
const isCourses = (output: IOutput) => "betalib" in Object(output.metadata);
const viewsIn = (outputs: IOutput[]) => JSON.stringify(outputs.map((each) => dataOf(each)[VIEW]));

/** A picture whose caption has not changed keeps the PNG and fingerprint that were saved with it. */
function withStoredParts(output: IOutput, stored: IOutput[]): IOutput {
  const caption = (each: IOutput) => [dataOf(each)["text/plain"]].flat().join("");
  const twin = dataOf(stored.find((each) => isCourses(each) && caption(each) === caption(output)));
  const parts = Object.entries(twin).filter(([type]) => FOR_THE_FILE.includes(type));
  if (!isCourses(output)) return output;
  return { ...output, data: { ...Object.fromEntries(parts), ...dataOf(output) } };
}

export function showOutputs(
  notebook: INotebookModel,
  { model }: CodeCell,
  outputs: IOutput[],
  count: number | null,
): void {
  const [wasDirty, stored] = [notebook.dirty, model.outputs.toJSON()];
  // First, since it trusts the cell, and stored outputs may be a stranger's. It lays out the page.
  if (stored.length || outputs.length) model.clearExecution();
  for (const output of outputs) model.outputs.add(withStoredParts(output, stored));
  model.executionCount = count;
  notebook.dirty = wasDirty;
}

/** Show the kernel's `live` outputs in place of their stored copies. Other outputs stay. */
export function showWidgets(notebook: INotebookModel, cell: CodeCell, live: IOutput[]): void {
  const stored = cell.model.outputs.toJSON();
  if (!live.length || viewsIn(stored.filter(isCourses)) === viewsIn(live)) return;
  // A widget shows only in a trusted cell, and to trust one would let a stranger's HTML run.
  const types = stored.flatMap((each) => (isCourses(each) ? [] : Object.keys(dataOf(each))));
  if (!cell.model.trusted && !types.every((type) => HARMLESS.includes(type))) return;

  const unplaced = [...live];
  const outputs = stored.flatMap((each) => (isCourses(each) ? (unplaced.shift() ?? []) : [each]));
  showOutputs(notebook, cell, [...outputs, ...unplaced], cell.model.executionCount);
}
