/**
 * Makes what is typed beside a slider mean what it says. Left alone, ipywidgets reads "2.5%" as
 * 2.5 and "1,000" as 1. It keeps on show, unread, whatever is typed beside a SelectionSlider, and
 * whatever is left without pressing Enter.
 */
import type { Widget } from "@lumino/widgets";

interface View {
  model: {
    get(name: string): unknown;
    set(name: string, value: unknown): void;
    save_changes(): void;
  };
  handleTextChange?(): void;
}

/** ipywidgets has no public way from an element to its view. A browser test pins this one. */
function viewOf(node: Element, within: Widget): View | undefined {
  const child = [...within.children()].find((each) => each.node.contains(node));
  return child ? viewOf(node, child) : (within as { _view?: View })._view;
}

function inPlainNumbers(text: string, isPercentage: boolean): string {
  return text
    .replaceAll("−", "-")
    .replace(/(?<=[1-9][\d,]*),(?=\d{3}(?!\d))/g, "")
    .replace(/(\d*[.,]?\d+)\s*(%?)/g, (whole: string, digits: string, sign: string) => {
      const number = digits.replace(",", ".");
      return sign || isPercentage ? `${Number(`${number}e-2`)}` : whole.replace(digits, number);
    });
}

/** Beside a chance, 80 and 0.8 both mean 80%, unless the slider reaches the number as it shows it. */
function readingFor(typed: string, model: View["model"]): string {
  const showsPercent = `${model.get("readout_format")}`.endsWith("%");
  const [low, high] = [Number(model.get("min")), Number(model.get("max"))];
  const asShown = inPlainNumbers(typed, showsPercent);
  const otherwise = inPlainNumbers(typed, !showsPercent);
  const isReached = (text: string) => low <= Number(text) && Number(text) <= high;
  const isChance = low >= 0 && high <= 1 && !model.get("base"); // a log slider's ends are powers
  const isClear = isChance && (showsPercent || Number(asShown) >= 2);
  return isClear && !isReached(asShown) && isReached(otherwise) ? otherwise : asShown;
}

/** The option with that label, or else the one nearest in value. Otherwise -1. */
function optionFor(typed: string, labels: string[]): number {
  const exact = labels.findIndex((label) => label.toLowerCase() === typed.trim().toLowerCase());
  if (exact >= 0) return exact;
  const value = (text: string) => Number.parseFloat(inPlainNumbers(text, false));
  const isPercentage = labels.every((label) => label.endsWith("%")) && value(typed) > 1;
  const wanted = Number.parseFloat(inPlainNumbers(typed, isPercentage));
  const gaps = labels.map((label) => Math.abs(value(label) - wanted));
  return gaps.indexOf(Math.min(...gaps.filter(Number.isFinite)));
}

function commit(readout: HTMLElement, view: View): void {
  const { model } = view;
  const typed = readout.textContent ?? "";
  const labels = model.get("_options_labels") as string[] | undefined;
  if (!labels) {
    readout.textContent = readingFor(typed, model);
    view.handleTextChange?.();
    return;
  }
  const now = [model.get("index")].flat() as number[];
  const parts = now.length > 1 ? typed.split(/\s*[-–]\s*/) : [typed];
  const found = parts.map((part) => optionFor(part, labels)).sort((a, b) => a - b);
  const chosen = found.length === now.length && !found.includes(-1) ? found : now;
  model.set("index", now.length > 1 ? chosen : chosen[0]);
  model.save_changes();
  readout.textContent = chosen.map((index) => labels[index]).join("-");
}

/** For the sliders inside `root`. */
export function mendReadouts(root: Widget): void {
  let shown: string | null = null; // a rounded number that was only looked at must not be read back
  const handle = (event: Event) => {
    const readout = event.target;
    if (!(readout instanceof HTMLElement) || !readout.matches(".widget-readout")) return;
    if (event instanceof KeyboardEvent && event.key !== "Enter") return;
    const view = viewOf(readout, root);
    if (!view) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== "focus" && readout.textContent !== shown) commit(readout, view);
    shown = readout.textContent;
  };
  for (const type of ["focus", "keydown", "blur"]) root.node.addEventListener(type, handle, true);
}
