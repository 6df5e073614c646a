// Opens the calculator: under the question that asked for it, or else floating over the page.
import { all, one } from "./dom";
import { loadScript, offerRetry } from "./packets";

export function offerCalculator(script: string): void {
  const dialog = one<HTMLDialogElement>(document, ".calculator");
  let isAskedFor = false;

  function load(): void {
    if (isAskedFor) return;
    isAskedFor = true;
    loadScript(script).catch(() => {
      isAskedFor = false;
      offerRetry(one(dialog, ".trouble"), load);
    });
  }

  function open(button: HTMLElement): void {
    const [question, top] = [button.closest("form"), button.getBoundingClientRect().top];
    dialog.close();
    if (question) question.after(dialog);
    else document.body.append(dialog);
    scrollBy(0, button.getBoundingClientRect().top - top); // it may have left a place above
    dialog.show();
    dialog.scrollIntoView({ block: "nearest" });
    load();
  }

  one(dialog, ".close").onclick = () => dialog.close();
  dialog.onkeydown = ({ key }) => {
    if (key === "Escape") dialog.close();
  };
  for (const button of all(document, ".open-calculator")) button.onclick = () => open(button);
}
