/** Which cells an audience is shown. betateach/audience.py does the same for pages in a file. */
import type { Cell } from "@jupyterlab/cells";
import audiences from "../../../teaching/betateach/audience.json";
import { kindsOf, tagsOf } from "./dom";

const MEANT = ["exercise", "model-answer", "show-code"];

/** The cells under the heading "Exercises" that nobody has marked as part of an exercise. */
export function workingIn(cells: readonly Cell[]): Set<Cell> {
  const working = new Set<Cell>();
  let isAmongExercises = false;
  for (const cell of cells) {
    const text = cell.model.type === "markdown" ? cell.model.sharedModel.getSource() : "";
    const tags = tagsOf(cell);
    const isMarked = tags.length || cell.model.getMetadata("slideshow")?.slide_type;
    if (text.startsWith("## Exercises")) isAmongExercises = true;
    else if (text && isMarked) isAmongExercises &&= !text.startsWith("## ");
    else if (isAmongExercises && !tags.some((tag) => MEANT.includes(tag))) working.add(cell);
  }
  return working;
}

export function cellsFor(audience: "slides" | "page", cells: readonly Cell[]): Cell[] {
  const { tags, outputs } = audiences[audience];
  const working = workingIn(cells);
  const isHidden = (cell: Cell) =>
    working.has(cell) ||
    tagsOf(cell).some((tag) => tags.includes(tag)) ||
    kindsOf(cell).some((kind) => outputs.includes(kind));
  return cells.filter((cell) => !isHidden(cell));
}
