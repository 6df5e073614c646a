/** Leaves a focused control its keys, which the notebook would take as shortcuts. */

function isForNotebook(event: KeyboardEvent, target: HTMLElement): boolean {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return (command || event.shiftKey) && !target.matches(":read-write");
  if (event.altKey) return event.code === "KeyP";
  return event.key === "Escape" || (command && event.key.toLowerCase() === "s");
}

export function leaveKeysToWidgets(): void {
  const decide = (event: KeyboardEvent) => {
    const { target } = event;
    if (!(target instanceof HTMLElement) || !target.closest(".jupyter-widgets")) return;
    target.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event, target));
  };
  window.addEventListener("keydown", decide, true); // before Lumino, which listens on the document
}
