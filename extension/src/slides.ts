/** Shows a notebook as slides, in a dialog of their own: no key or click can reach the notebook. */
import { AttachmentsResolver } from "@jupyterlab/attachments";
import type { Cell, CodeCell, MarkdownCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { OutputArea, OutputAreaModel } from "@jupyterlab/outputarea";
import { Panel, Widget } from "@lumino/widgets";
import audience from "../../teaching/betateach/audience.json";
import { button, element, kindsOf, tagsOf } from "./dom";
import { mendReadouts } from "./readouts";
import type { Veils } from "./veils";

const [WIDTH, HEIGHT] = [853, 480]; // a slide is laid out at this size, then fitted to the window
const SMALLEST = 0.6; // how far a long slide may shrink, before it scrolls
const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  Home: -Infinity,
  End: Infinity,
};

function outputsOf(cell: Cell) {
  return cell.model.type === "code" ? (cell as CodeCell).model.outputs.toJSON() : [];
}

function isPrivate(cell: Cell): boolean {
  const { tags, outputs } = audience.slides;
  return (
    tagsOf(cell).some((tag) => tags.includes(tag)) || kindsOf(cell).some((k) => outputs.includes(k))
  );
}

function slidesOf(cells: readonly Cell[]): Cell[][] {
  const slides: Cell[][] = [[]];
  for (const cell of cells) {
    const type = cell.model.getMetadata("slideshow")?.slide_type;
    if (type === "slide" || type === "subslide") slides.push([]);
    if (type !== "skip" && type !== "notes" && !isPrivate(cell)) slides.at(-1)?.push(cell);
  }
  return slides.filter((slide) => slide.length);
}

export class Slides {
  private readonly dialog = element("dialog", "betalib-slides jp-ThemedContainer");
  private readonly counter = element("span", "");
  private readonly slide = new Panel();
  private parts = new Map<Cell, { key: string; widget: Widget }>();
  private number = 0;
  private shrink = 1;

  constructor(
    private readonly panel: NotebookPanel,
    private readonly veils: Veils,
  ) {}

  /** Resolves when the slides are left. */
  present(waking: Promise<void>): Promise<void> {
    const { dialog, slide, panel } = this;
    const status = element("span", "", "Waking…");
    void waking.then(() => status.remove());
    const [back, on] = [button("‹", () => this.step(-1)), button("›", () => this.step(1))];
    [back.ariaLabel, on.ariaLabel] = ["Previous slide", "Next slide"];
    const leave = button("Leave", () => dialog.close());
    dialog.append(element("nav", "", status, back, this.counter, on, leave));
    dialog.ariaLabel = "Slides";
    dialog.tabIndex = -1;
    dialog.dataset.lmSuppressShortcuts = "true";
    document.body.append(dialog);
    slide.addClass("betalib-slide");
    Widget.attach(slide, dialog, dialog.firstElementChild as HTMLElement);
    mendReadouts(slide);
    this.veils.watch(dialog);
    dialog.showModal();
    dialog.focus();

    const listeners = new AbortController();
    const options = { signal: listeners.signal };
    let frame = 0;
    const redraw = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => this.draw());
    };
    window.addEventListener("keydown", (event) => this.press(event), { ...options, capture: true });
    dialog.addEventListener("contextmenu", (event) => event.stopPropagation());
    this.veils.changed.addEventListener("change", redraw, options);
    panel.context.model.contentChanged.connect(redraw, slide);
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    resizes.observe(slide.node);
    resizes.observe(dialog);
    this.draw();

    return new Promise((resolve) => {
      dialog.addEventListener("close", () => {
        cancelAnimationFrame(frame);
        listeners.abort();
        resizes.disconnect();
        slide.dispose();
        dialog.remove();
        resolve();
      });
    });
  }

  private press(event: KeyboardEvent): void {
    const target = event.target as Element;
    const step = STEPS[event.key];
    const isArrow = event.key.startsWith("Arrow");
    const keptByControl =
      target.matches(":read-write, select") ||
      (event.key === " " && target.matches("button, input")) ||
      (isArrow && target.matches("input, .noUi-handle"));
    if (event.altKey && event.code === "KeyP") this.dialog.close();
    else if (step && !keptByControl && !event.altKey && !event.ctrlKey && !event.metaKey) {
      this.step(step);
    } else {
      if (!this.dialog.contains(target)) event.stopPropagation(); // the focus has fallen to <body>
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** Going forward lifts a veil first, so that a clicker is enough. */
  private step(by: number): void {
    const veiled = [...this.parts.keys()].flatMap((cell) => this.veils.waitingFor(cell));
    if (by === 1 && veiled.length) this.veils.skip(veiled);
    else this.number += by;
    this.shrink = 1;
    this.draw();
    this.dialog.focus();
  }

  private draw(): void {
    const slides = slidesOf(this.panel.content.widgets);
    this.number = Math.max(0, Math.min(this.number, slides.length - 1));
    this.counter.textContent = `${Math.min(this.number + 1, slides.length)} / ${slides.length}`;
    const earlier = this.parts;
    this.parts = new Map();
    let above = "";
    for (const cell of slides[this.number] ?? []) {
      const names = this.veils.waitingFor(cell);
      const repeats = names.length > 0 && names.join() === above;
      above = names.join();
      if (repeats) continue;
      const key = above || JSON.stringify(outputsOf(cell));
      const kept = earlier.get(cell);
      const part = kept?.key === key ? kept : { key, widget: this.render(cell, names) };
      this.slide.insertWidget(this.parts.size, part.widget);
      this.parts.set(cell, part);
    }
    for (const [cell, part] of earlier) if (this.parts.get(cell) !== part) part.widget.dispose();
    this.fit();
  }

  private render(cell: Cell, waitingFor: string[]): Widget {
    if (waitingFor.length) {
      return new Widget({ node: this.veils.note(waitingFor, () => this.dialog.focus()) });
    }
    const source = cell.model.sharedModel.getSource();
    const part = new Panel();
    if (cell.model.type === "markdown") part.addWidget(this.markdown(source, cell as MarkdownCell));
    if (cell.model.type !== "code") return part;
    if (tagsOf(cell).includes("show-code")) {
      part.addWidget(this.markdown(`~~~~~~python\n${source}\n~~~~~~`));
    }
    const model = new OutputAreaModel({ values: outputsOf(cell), trusted: cell.model.trusted });
    part.addWidget(new OutputArea({ model, rendermime: this.panel.content.rendermime }));
    return part;
  }

  private markdown(source: string, cell?: MarkdownCell): Widget {
    let { rendermime } = this.panel.content;
    if (cell) {
      const parent = rendermime.resolver ?? undefined;
      const resolver = new AttachmentsResolver({ parent, model: cell.model.attachments });
      rendermime = rendermime.clone({ resolver });
    }
    const renderer = rendermime.createRenderer("text/markdown");
    void renderer.renderModel(rendermime.createModel({ data: { "text/markdown": source } }));
    return renderer;
  }

  /** A slide only ever shrinks, so that a caption of changing length cannot shake it. */
  private fit(): void {
    const { style, offsetHeight } = this.slide.node;
    const full = Math.min(window.innerWidth / WIDTH, window.innerHeight / HEIGHT);
    const room = window.innerHeight / full / (offsetHeight + 1);
    this.shrink = Math.max(SMALLEST, Math.min(this.shrink, room));
    style.zoom = `${full * this.shrink}`;
  }
}
