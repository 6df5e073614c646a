import { AnswerForm, type Question } from "./answer";
import { recall, remember } from "./memory";
import { packet } from "./packets";

export function playExercise(form: HTMLElement): void {
  const { name } = form.dataset;
  const question = () => packet<Question>(form.dataset.packet as string);
  const answer = new AnswerForm(form, question);
  answer.onMarked = (correct, typed) => correct && remember(`solved-${name}`, typed);
  answer.onHelped = () => remember(`hints-${name}`, answer.hintsTaken);
  form.addEventListener("focusin", () => question().catch(() => {}));

  const solved = recall(`solved-${name}`);
  if (Array.isArray(solved)) {
    answer.boxes.forEach((box, place) => {
      box.value = solved[place] ?? "";
    });
    answer.say("right", "✓ You have solved this one.");
  }
  answer.hintsTaken = Math.max(0, Number(recall(`hints-${name}`)) || 0);
  if (answer.hintsTaken) answer.showAdvice();
}
