import type { Cell, CodeCell } from "@jupyterlab/cells";

/** A new element. Strings among its children stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function button(label: string, action: () => unknown): HTMLButtonElement {
  const node = element("button", "betalib-button", label);
  node.dataset.lmSuppressShortcuts = "true";
  node.addEventListener("click", action);
  return node;
}

export function tagsOf(cell: Cell): string[] {
  const tags: unknown = cell.model.getMetadata("tags");
  return Array.isArray(tags) ? tags.map(String) : [];
}

/** What betalib says that each of a cell's outputs is: "explorer", "hint" and so on. */
export function kindsOf(cell: Cell): string[] {
  const outputs = (cell as CodeCell).model.outputs?.toJSON() ?? [];
  return outputs.flatMap(
    (each) => (each.metadata as { betalib?: { kind?: string } })?.betalib?.kind ?? [],
  );
}

/** Resolves once `node` is on screen, so that a tab in the background costs nothing. */
export function shown(node: Element): Promise<void> {
  return new Promise((resolve) => {
    new IntersectionObserver((entries, observer) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      resolve();
    }).observe(node);
  });
}
