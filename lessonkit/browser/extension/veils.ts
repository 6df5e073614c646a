/** Hides each cell tagged `reveals-4a` until prediction 4a is locked in or skipped. */
import type { Cell } from "@jupyterlab/cells";
import type { Notebook } from "@jupyterlab/notebook";
import { button, element, tagsOf } from "./dom";

const TAG = "reveals-";
const QUIZ = ".betalib-prediction";
const NAMED = "betalib-named-";

export class Veils {
  readonly changed = new EventTarget();
  private settled = new Set<string>(); // as last seen, so that it outlasts the kernel
  private skipped = new Set<string>(); // here, but not yet by a live prediction
  private beforeSlides: [Set<string>, Set<string>] | null = null;
  private readonly states = new WeakMap<Element, boolean>();
  private readonly drawn = new WeakMap<Cell, string>();
  private readonly observer = new MutationObserver((changes) => this.noticeAny(changes));

  constructor(private readonly notebook: Notebook) {
    notebook.modelContentChanged.connect(() => this.draw());
    notebook.model?.cells.changed.connect(() => this.draw(), notebook);
    this.watch(notebook.node);
    this.draw();
  }

  /** Follow the live predictions that appear inside `node`. */
  watch(node: Element): void {
    this.observer.observe(node, { subtree: true, childList: true, attributeFilter: ["class"] });
  }

  /** Lift the veils of predictions that were settled on an earlier visit. */
  recall(names: string[]): void {
    for (const name of names) (this.beforeSlides?.[0] ?? this.settled).add(name);
    this.draw();
  }

  /** Slides ask afresh, and what happens on them is forgotten. */
  setPresenting(on: boolean): void {
    const now: [Set<string>, Set<string>] = [this.settled, this.skipped];
    [this.settled, this.skipped] = (!on && this.beforeSlides) || [new Set(), new Set()];
    this.beforeSlides = on ? now : null;
    this.draw();
  }

  waitingFor(cell: Cell): string[] {
    const names = tagsOf(cell).flatMap((tag) => (tag.startsWith(TAG) ? tag.slice(TAG.length) : []));
    return names.filter((name) => !this.settled.has(name) && !this.skipped.has(name));
  }

  skip(names: string[]): void {
    for (const name of names) this.skipped.add(name);
    for (const quiz of this.notebook.node.querySelectorAll(QUIZ)) this.read(quiz);
    this.draw();
  }

  /** What stands in for a veiled cell. */
  note(names: string[], afterwards: () => void): HTMLElement {
    const which = `prediction${names.length > 1 ? "s" : ""} ${names.join(", ")}`;
    const skip = button("Skip and show it", () => {
      this.skip(names);
      afterwards();
    });
    const text = element("span", "", `Hidden until you lock in your guess at ${which}.`);
    return element("div", "betalib-veil", text, skip);
  }

  private noticeAny(changes: MutationRecord[]): void {
    const quizzes = changes.flatMap(({ target, addedNodes }) => {
      const added = [...addedNodes].filter((node) => node instanceof Element);
      const within = added.flatMap((node) => [...node.querySelectorAll(QUIZ)]);
      const around = [target as Element, ...added].flatMap((node) => node.closest(QUIZ) ?? []);
      return [...within, ...around];
    });
    const before = [...this.settled].join();
    for (const quiz of new Set(quizzes)) this.read(quiz);
    if ([...this.settled].join() !== before) this.draw();
  }

  private read(quiz: Element): void {
    const name = [...quiz.classList].find((each) => each.startsWith(NAMED))?.slice(NAMED.length);
    if (!name) return;
    const settled = quiz.classList.contains("betalib-settled");
    const isNews = this.states.get(quiz) !== settled;
    this.states.set(quiz, settled);
    if (isNews && settled) {
      this.settled.add(name);
      this.skipped.delete(name);
    } else if (isNews) this.settled.delete(name);
    if (!settled && this.skipped.has(name)) {
      quiz.querySelector<HTMLElement>(".betalib-skip")?.click(); // so that the skip is remembered
    }
  }

  private draw(): void {
    let [above, changed] = ["", false];
    for (const cell of this.notebook.widgets) {
      const names = this.waitingFor(cell);
      const key = names.join(" ");
      cell.node.classList.toggle("betalib-veiled-too", !!key && key === above); // one note for a stretch
      above = key;
      if (key === (this.drawn.get(cell) ?? "")) continue;
      if (!this.drawn.has(cell)) this.maskHeadings(cell);
      this.drawn.set(cell, key);
      changed = true;
      cell.toggleClass("betalib-veiled", !!key);
      cell.node.querySelector(":scope > .betalib-veil")?.remove();
      if (key) cell.node.append(this.note(names, () => cell.node.focus({ preventScroll: true })));
    }
    if (changed) this.changed.dispatchEvent(new Event("change"));
  }

  /** The table of contents asks each cell for its headings. */
  private maskHeadings(cell: Cell): void {
    const headings = cell.getHeadings.bind(cell);
    cell.getHeadings = async () => {
      const mask = this.waitingFor(cell).length ? { text: "(after your guess)" } : {};
      return (await headings()).map((heading) => ({ ...heading, ...mask }));
    };
  }
}
