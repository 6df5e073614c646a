// The reader's progress, on the front page.
import { all, dataOf, one } from "./dom";
import { forgetAll, recall } from "./memory";
import type { Guess } from "./prediction";

export function showProgress(): void {
  for (const lesson of all(document, ".lessons li")) {
    const exercises = dataOf<string[]>(lesson, "exercises");
    const predictions = dataOf<string[]>(lesson, "predictions");
    const solved = exercises.filter((name) => recall(`solved-${name}`)).length;
    const guessed = predictions.filter((name) => (recall(`guess-${name}`) as Guess)?.guess).length;
    one(lesson, ".progress").textContent = [
      guessed && `${guessed} of ${predictions.length} guessed`,
      solved && `${solved} of ${exercises.length} solved`,
    ]
      .filter(Boolean)
      .join(" · ");
    if (lesson.dataset.lesson === recall("place")) {
      const [resume, link] = [one(document, ".resume"), one<HTMLAnchorElement>(lesson, "a")];
      const textContent = `Carry on with lesson ${one(lesson, ".numeral").textContent}`;
      Object.assign(resume, { href: link.href, hidden: false, textContent });
    }
  }
  one(document, ".forget").onclick = () => {
    if (confirm("Forget your guesses, hints and solved exercises?")) {
      forgetAll();
      location.reload();
    }
  };
}
