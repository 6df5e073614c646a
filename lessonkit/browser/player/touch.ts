// What only a touch screen needs.
import { all, one } from "./dom";

/** A slider jumps to a finger at once. If the finger turns out to be scrolling, it goes back. */
export function holdWhileScrolling(slider: HTMLInputElement): void {
  let before: string | null = null;
  slider.addEventListener("pointerdown", () => {
    before = slider.value;
  });
  slider.addEventListener("pointercancel", () => {
    if (before === null || before === slider.value) return;
    slider.value = before;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/** Boxes ask for a number pad, which has no brackets or signs. This button swaps it. */
export function offerFullKeyboard(button: HTMLElement): void {
  const form = button.closest("form") as HTMLElement;
  let inUse: HTMLElement | null = null;
  form.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement) inUse = target;
  });
  button.onclick = () => {
    const isFull = button.getAttribute("aria-pressed") !== "true";
    button.setAttribute("aria-pressed", String(isFull));
    for (const box of all(form, "input")) box.inputMode = isFull ? "text" : "decimal";
    const box = inUse?.isConnected ? inUse : one(form, "input");
    box.blur(); // a keyboard that is already up would not change
    box.focus();
  };
}
