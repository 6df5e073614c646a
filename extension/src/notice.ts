import { button, element } from "./dom";

/** A line that floats over the top of a notebook, so that it moves nothing. */
export class Notice {
  private readonly node = element("div", "betalib-notice");

  constructor(parent: HTMLElement) {
    this.node.role = "status";
    parent.append(this.node);
  }

  say(text: string, actions: Record<string, () => unknown> = {}): void {
    const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
    this.node.replaceChildren(element("span", "", text), ...buttons);
  }

  clear(): void {
    this.node.replaceChildren();
  }
}
