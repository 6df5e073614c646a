/** The presenter, one slide at a time. */
import type { Cell } from "@jupyterlab/cells";
import { cellsFor } from "./audience";
import { button, element } from "./dom";
import { Presenter } from "./presenter";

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

function slidesOf(cells: readonly Cell[]): Cell[][] {
  const slides: Cell[][] = [[]];
  const shown = new Set(cellsFor("slides", cells));
  for (const cell of cells) {
    const type = cell.model.getMetadata("slideshow")?.slide_type;
    if (type === "slide" || type === "subslide") slides.push([]);
    if (type !== "skip" && type !== "notes" && shown.has(cell)) slides.at(-1)?.push(cell);
  }
  return slides.filter((slide) => slide.length);
}

export class Slides extends Presenter {
  private readonly counter = element("span", "");
  private readonly menu = element("select", "betalib-button");
  private readonly bookmark = `betalib slide ${this.panel.context.path}`;
  private number = Number(sessionStorage.getItem(this.bookmark));
  private shrink = 1;

  override async present(): Promise<void> {
    const { dialog, menu } = this;
    const [back, on] = [button("‹", () => this.step(-1)), button("›", () => this.step(1))];
    [back.ariaLabel, on.ariaLabel] = ["Previous slide", "Next slide"];
    menu.ariaLabel = "Go to a slide";
    menu.addEventListener("change", () => this.goTo(menu.selectedIndex));
    const leave = button("Leave", () => dialog.close());
    dialog.append(element("nav", "", menu, back, this.counter, on, leave));
    dialog.ariaLabel = "Slides";
    dialog.classList.add("betalib-slides");
    this.sheet.addClass("betalib-slide");

    const options = { signal: this.listeners.signal, capture: true };
    window.addEventListener("keydown", (event) => this.press(event), options);
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    resizes.observe(this.sheet.node);
    resizes.observe(dialog);
    await super.present();
    resizes.disconnect();
  }

  protected cells(): Cell[] {
    return slidesOf(this.panel.content.widgets)[this.number] ?? [];
  }

  protected override draw(): void {
    const slides = slidesOf(this.panel.content.widgets);
    this.number = Math.max(0, Math.min(this.number, slides.length - 1));
    sessionStorage.setItem(this.bookmark, `${this.number}`);
    this.counter.textContent = `${Math.min(this.number + 1, slides.length)} / ${slides.length}`;
    const titles = slides.map((slide, index) => `${index + 1}. ${this.titleOf(slide)}`);
    if (titles.join("") !== this.menu.textContent) {
      this.menu.replaceChildren(...titles.map((title) => new Option(title)));
    }
    this.menu.selectedIndex = this.number;
    super.draw();
    this.fit();
  }

  /** Its heading or its prediction, unless that would give a prediction away. */
  private titleOf(slide: Cell[]): string {
    for (const cell of slide) {
      const source = cell.model.sharedModel.getSource();
      const heading = cell.model.type === "markdown" && source.match(/^#+ (.*)/m)?.[1];
      if (heading) return this.veils.waitingFor(cell).length ? "(after your guess)" : heading;
      const prediction = source.match(/^predict\("(.*)"\)/)?.[1];
      if (prediction) return `Prediction ${prediction}`;
    }
    return "(no title)";
  }

  private press(event: KeyboardEvent): void {
    const target = event.target as Element;
    const step = STEPS[event.key];
    const isKeptByControl =
      target.matches(":read-write, select, option") ||
      (event.key === " " && target.matches("button, input")) ||
      (event.key.startsWith("Arrow") && target.matches("input, .noUi-handle"));
    const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey;
    if (event.altKey && event.code === "KeyP") this.dialog.close();
    else if (step && isPlain && !isKeptByControl) this.step(step);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Going forward lifts a veil first, so that a clicker is enough. */
  private step(by: number): void {
    const veiled = [...this.parts.keys()].flatMap((cell) => this.veils.waitingFor(cell));
    const lifts = by === 1 && veiled.length > 0;
    if (lifts) this.veils.skip(veiled);
    this.goTo(lifts ? this.number : this.number + by);
  }

  private goTo(number: number): void {
    [this.number, this.shrink] = [number, 1];
    this.draw();
    this.dialog.focus();
  }

  /** A slide only ever shrinks, so that a caption of changing length cannot shake it. */
  private fit(): void {
    const { style, offsetHeight } = this.sheet.node;
    const full = Math.min(window.innerWidth / WIDTH, window.innerHeight / HEIGHT);
    const room = window.innerHeight / full / (offsetHeight + 1);
    this.shrink = Math.max(SMALLEST, Math.min(this.shrink, room));
    style.zoom = `${full * this.shrink}`;
  }
}
