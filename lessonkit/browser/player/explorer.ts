import { all, whenNear } from "./dom";
import { LiveFigure } from "./figure";

const REACH = 3; // tiles fetched ahead of a control that is in use

export function playExplorer(figure: HTMLElement): void {
  const live = new LiveFigure(figure);
  const { grid } = live;
  const controls = all<HTMLInputElement>(figure, ".control :is(input, select)");
  const position = () => controls.map((control) => Number(control.value));

  controls.forEach((control, axis) => {
    const lookAhead = () => grid.loadAround(position(), axis, REACH);
    const { readings, start } = grid.layout.axes[axis];
    const moved = () => {
      control.setAttribute("aria-valuetext", readings[Number(control.value)]);
      live.show(position());
      lookAhead();
    };
    control.addEventListener("input", moved);
    control.addEventListener("focus", lookAhead);
    control.addEventListener("pointerenter", lookAhead);
    if (Number(control.value) !== start) moved(); // while the page was still arriving
  });
  whenNear(figure, () => grid.load(position()).catch(() => {}));
}
