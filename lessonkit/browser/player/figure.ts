// Shows a figure's frames. The readings, picture and caption only ever change together.
import { all, dataOf, one } from "./dom";
import { type Frame, PictureGrid } from "./grid";
import { offerRetry } from "./packets";

function redraw(stage: HTMLElement, svg: string): void {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: svg });
  updateChildren(stage, fresh.content);
}

/** Replace only what differs. Most of a picture is its axes, whose text is slow to lay out. */
function updateChildren(shown: ParentNode, fresh: ParentNode): void {
  const [before, after] = [[...shown.childNodes], [...fresh.childNodes]];
  for (const extra of before.splice(after.length)) extra.remove();
  shown.append(...after.splice(before.length));
  before.forEach((node, place) => {
    const next = after[place];
    if (node.isEqualNode(next)) return;
    const differsOnlyInside = node.cloneNode().isEqualNode(next.cloneNode());
    if (differsOnlyInside) updateChildren(node as Element, next as Element);
    else node.replaceWith(next);
  });
}

export class LiveFigure {
  readonly grid: PictureGrid;
  private wanted: number[] | null = null;
  private now: HTMLElement;

  constructor(private figure: HTMLElement) {
    this.grid = new PictureGrid(dataOf(figure, "grid"));
    this.now = one(figure, ".now");
  }

  /** If the frame has yet to come, the last one stays, dimmed, under its own numbers. */
  async show(position: number[]): Promise<void> {
    this.wanted = position;
    if (!this.grid.frame(position)) {
      this.figure.setAttribute("aria-busy", "true");
      await this.grid.load(position).catch(() => {});
      if (this.wanted !== position) return;
    }
    this.label(position);
    const frame = this.grid.frame(position);
    this.paint(frame ?? { caption: "The picture is missing.", pieces: [] });
    if (!frame) offerRetry(one(this.now, ".stage"), () => this.show(position));
  }

  /** Go back to the picture that the page came with. */
  rewind(): void {
    this.wanted = null;
    this.label(this.grid.layout.axes.map((axis) => axis.start));
    this.now.hidden = true;
  }

  private label(position: number[]): void {
    this.figure.removeAttribute("aria-busy");
    all(this.figure, ".reading").forEach((reading, axis) => {
      reading.textContent = this.grid.layout.axes[axis].readings[position[axis]];
    });
  }

  private paint({ caption, pieces }: Frame): void {
    const stage = one(this.now, ".stage");
    stage.classList.toggle("message", !pieces.length);
    stage.setAttribute("role", pieces.length ? "img" : "status");
    stage.setAttribute("aria-label", caption || "A picture without a caption");
    if (pieces.length) redraw(stage, pieces.join("<"));
    else stage.textContent = caption;
    one(this.now, ".caption").textContent = pieces.length ? caption : "";
    this.now.hidden = false;
  }
}
