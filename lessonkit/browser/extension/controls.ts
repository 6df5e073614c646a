/** Keys and clicks that are meant for a widget. */

function isForNotebook(event: KeyboardEvent, target: HTMLElement): boolean {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return (command || event.shiftKey) && !target.matches(":read-write");
  if (event.altKey) return event.code === "KeyP";
  return event.key === "Escape" || (command && event.key.toLowerCase() === "s");
}

/** A focused control gets its keys, which the notebook would take as shortcuts. */
export function leaveKeysToWidgets(): void {
  const decide = (event: KeyboardEvent) => {
    const { target } = event;
    if (!(target instanceof HTMLElement) || !target.closest(".jupyter-widgets")) return;
    target.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event, target));
  };
  window.addEventListener("keydown", decide, true); // before Lumino, which listens on the document
}

/** A double click on a hint's button would take two hints. */
export function ignoreSecondClicks(): void {
  const decide = (event: MouseEvent) => {
    const isRepeat = event.detail > 1 && (event.target as Element).closest(".betalib-single");
    if (isRepeat) event.stopPropagation();
  };
  window.addEventListener("click", decide, true);
}
