// A prediction's grid has two axes: the guess, and whether it has been locked in.
import { all, dataOf, one, whenNear } from "./dom";
import { LiveFigure } from "./figure";
import { recall, remember } from "./memory";

export interface Guess {
  question?: string;
  guess?: string; // as it reads
  skipped?: boolean;
}

const settled = new Set<string>();
const skippers = new Map<string, () => void>();

function drawVeils(): void {
  for (const veiled of all(document, "[data-awaits]")) {
    const waiting = dataOf<string[]>(veiled, "awaits").filter((name) => !settled.has(name));
    veiled.classList.toggle("lifted", !waiting.length);
    const link = veiled.querySelector(".veil a");
    link?.setAttribute("href", `#prediction-${encodeURIComponent(waiting[0] ?? "")}`);
  }
}

export function playVeil(veiled: HTMLElement): void {
  one(veiled, ".veil button").onclick = () => {
    for (const name of dataOf<string[]>(veiled, "awaits")) {
      if (!settled.has(name)) skippers.get(name)?.();
    }
    one(veiled, ".under").focus({ preventScroll: true });
  };
}

/** A link to a heading that is under a veil leads to the veil. */
export function followIntoVeil(): void {
  const veil = document.querySelector(":target")?.closest(".veiled:not(.lifted)");
  veil?.scrollIntoView();
}

export function playPrediction(figure: HTMLElement): void {
  const name = figure.dataset.name as string;
  const question = one(figure, ".ask p").textContent ?? "";
  const live = new LiveFigure(figure);
  const [{ readings, start }] = live.grid.layout.axes;
  const inputs = all<HTMLInputElement>(figure, ".controls input");
  const slider = inputs.find((input) => input.type === "range");
  const [lock, skip, again] = all<HTMLButtonElement>(figure, ".buttons button");
  const chosen = () => Number((slider ?? inputs.find((input) => input.checked))?.value ?? -1);

  function show({ guess, skipped = false }: Guess): void {
    const index = readings.indexOf(guess as string);
    const locked = index >= 0;
    inputs.forEach((input, place) => {
      input.disabled = locked;
      input.checked = !slider && place === index;
    });
    if (slider) slider.valueAsNumber = locked ? index : start;
    slider?.setAttribute("aria-valuetext", readings[chosen()]);
    figure.classList.toggle("locked", locked);
    // Neither button gives up its place, or a second tap would land on something else.
    lock.disabled = locked || !slider;
    lock.textContent = locked ? "Locked in" : "Lock in my guess";
    skip.disabled = locked || skipped;
    again.hidden = !skip.disabled;
    if (locked) live.show([index, 1]);
    else live.rewind();
    if (locked || skipped) settled.add(name);
    else settled.delete(name);
    drawVeils();
  }

  function settle(record: Guess, next?: HTMLElement): void {
    remember(`guess-${name}`, { question, ...record });
    show(record);
    next?.focus({ preventScroll: true });
  }

  figure.addEventListener("input", () => {
    lock.disabled = false;
    slider?.setAttribute("aria-valuetext", readings[chosen()]);
    live.show([chosen(), 0]);
    live.grid.loadAround([chosen(), 0], 0, 2);
  });
  lock.onclick = () => settle({ guess: readings[chosen()] }, figure);
  skip.onclick = () => settle({ skipped: true }, figure);
  again.onclick = () => settle({}, inputs[0]);
  skippers.set(name, () => settle({ skipped: true }));

  const record = recall(`guess-${name}`) as Guess | null;
  show(record?.question === question ? record : {});
  whenNear(figure, () => live.grid.load([start, 0]).catch(() => {}));
}
