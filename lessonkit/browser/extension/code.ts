/** A notebook's code, and whose it is. */
import type { CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { tagsOf } from "./dom";
import { ask } from "./server";

export interface Code {
  cell: CodeCell;
  id: string;
  source: string; // as the server saw it, whatever has happened to the cell since
  isCourses: boolean;
  isAnswer: boolean; // an exercise's cell that has been filled in
}

export interface Listing {
  code: Code[]; // in page order, without empty cells
  changedAnswers: string[]; // files in answers/ that the code would run, and are not the course's
}

export function codeCells(panel: NotebookPanel): CodeCell[] {
  return panel.content.widgets.filter((cell): cell is CodeCell => cell.model.type === "code");
}

/** Unless the server vouches for a cell, it is not the course's. */
export async function listCode(panel: NotebookPanel): Promise<Listing> {
  const cells = codeCells(panel)
    .map((cell) => ({ cell, id: cell.model.id, source: cell.model.sharedModel.getSource() }))
    .filter(({ source }) => source.trim());
  const origins = await ask(panel, "origins", { sources: cells.map(({ source }) => source) });
  const code = cells.flatMap((each, index) => {
    const isCourses = origins?.areCourses[index] ?? false;
    if (each.cell.isDisposed) return [];
    return { ...each, isCourses, isAnswer: !isCourses && tagsOf(each.cell).includes("exercise") };
  });
  return { code, changedAnswers: origins?.changedAnswers ?? [] };
}
