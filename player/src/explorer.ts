import { all, whenNear } from "./dom";
import { Projector } from "./projector";

const REACH = 3; // tiles fetched ahead of a control that is in use

export function playExplorer(figure: HTMLElement): void {
  const projector = new Projector(figure);
  const { film } = projector;
  const controls = all<HTMLInputElement>(figure, ".control :is(input, select)");
  const position = () => controls.map((control) => Number(control.value));

  controls.forEach((control, axis) => {
    const lookAhead = () => film.loadAround(position(), axis, REACH);
    const { readings, start } = film.recording.axes[axis];
    const moved = () => {
      control.setAttribute("aria-valuetext", readings[Number(control.value)]);
      projector.show(position());
      lookAhead();
    };
    control.addEventListener("input", moved);
    control.addEventListener("focus", lookAhead);
    control.addEventListener("pointerenter", lookAhead);
    if (Number(control.value) !== start) moved(); // while the page was still arriving
  });
  whenNear(figure, () => film.load(position()).catch(() => {}));
}
