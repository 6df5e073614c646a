// Deals questions from a recorded stock of each kind.
import { AnswerForm, type Question } from "./answer";
import { all, dataOf, one } from "./dom";
import { recall, remember } from "./memory";
import { NOT_LOADED, packet } from "./packets";

type Problem = Question & { question: string };

export function playPractice(form: HTMLElement): void {
  const stock = dataOf<Record<string, string>>(form, "stock");
  const [text, next] = [one(form, ".problem"), one<HTMLButtonElement>(form, ".next")];
  const asked: string[] = [];
  let problem: Problem;
  let tried = false;
  const answer = new AnswerForm(form, async () => problem);

  /** A kind that was missed, unless it has only just been asked; or the one longest waiting. */
  function chooseKind(): string {
    const kinds = Object.keys(stock);
    const due = kinds.filter((kind) => recall(`missed-${kind}`) && !asked.slice(-2).includes(kind));
    return (due.length ? due : kinds).sort(
      (a, b) => asked.lastIndexOf(a) - asked.lastIndexOf(b),
    )[0];
  }

  function note(missed: boolean): void {
    if (!tried) remember(`missed-${asked.at(-1)}`, missed); // only the first try counts
    tried = true;
  }

  function setBoxes(labels: string[]): void {
    const old = all(form, ".boxes label");
    for (const label of labels) {
      const box = old[0].cloneNode(true) as HTMLElement;
      one(box, "span").textContent = label;
      one<HTMLInputElement>(box, "input").value = "";
      old[0].before(box);
    }
    for (const box of old) box.remove();
  }

  next.onclick = async () => {
    const kind = chooseKind();
    const problems = await packet<Problem[]>(stock[kind]).catch(() => null);
    one(form, ".answer").hidden = !problems;
    if (!problems) {
      text.textContent = NOT_LOADED;
      return;
    }
    const dealt = Number(recall(`dealt-${kind}`)) || Math.floor(Math.random() * problems.length);
    remember(`dealt-${kind}`, dealt + 1); // in turn, so that none comes twice before all have
    asked.push(kind);
    [problem, tried] = [problems.at(dealt % problems.length) as Problem, false];
    text.innerHTML = problem.question;
    setBoxes(problem.boxes);
    [answer.hintsTaken, answer.solutionOpen] = [0, false];
    answer.say("", "");
    answer.showAdvice();
    next.textContent = "New question";
    next.classList.remove("main");
    text.focus();
  };
  answer.onMarked = (correct) => {
    note(!correct);
    answer.solutionOpen ||= correct;
    answer.showAdvice();
  };
  answer.onHelped = () => answer.solutionOpen && note(true);
}
