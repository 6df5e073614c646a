import { button, element } from "./dom";

export type Actions = Record<string, () => unknown>; // by the labels of their buttons

/** A line that floats over a notebook or a slide, so that it moves nothing. */
export class Notice {
  private readonly node = element("div", "betalib-notice");
  private actions: Actions = {};

  constructor(parent: HTMLElement) {
    this.node.role = "status";
    parent.append(this.node);
  }

  say(text: string, actions: Actions = {}): void {
    const labels = Object.keys(actions);
    this.actions = actions;
    if (this.node.textContent === text + labels.join("")) return; // a button keeps the focus
    const buttons = labels.map((label) => button(label, () => this.actions[label]?.()));
    this.node.replaceChildren(...(text ? [element("span", "", text), ...buttons] : []));
  }

  clear(): void {
    this.say("");
  }
}
