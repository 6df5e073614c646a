/** The element that the page's template is known to have there. */
export function one<T extends HTMLElement = HTMLElement>(within: ParentNode, selector: string): T {
  return within.querySelector(selector) as T;
}

export function all<T extends HTMLElement = HTMLElement>(within: ParentNode, selector: string) {
  return [...within.querySelectorAll<T>(selector)];
}

/** The JSON in a data- attribute. */
export function dataOf<T>(element: HTMLElement, name: string): T {
  return JSON.parse(element.dataset[name] as string);
}

/** Call `act` once, when the element is about to scroll into view. */
export function whenNear(element: HTMLElement, act: () => void): void {
  const watcher = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) {
        watcher.disconnect();
        act();
      }
    },
    { rootMargin: "600px 0px" },
  );
  watcher.observe(element);
}
