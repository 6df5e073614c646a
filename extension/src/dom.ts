import type { Cell } from "@jupyterlab/cells";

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
