// Deals questions from a recorded stock of each kind, in the running order that practice.py gave.
import { AnswerForm, type Question } from "./answer";
import { all, dataOf, one } from "./dom";
import { recall, remember } from "./memory";
import { offerRetry, packet } from "./packets";

type Problem = Question & { question: string };
type Option = { kind: string; only_if_missed: boolean; next_turn: string };

export function playPractice(form: HTMLElement): void {
  const stock = dataOf<Record<string, string>>(form, "stock");
  const [text, next] = [one(form, ".problem"), one<HTMLButtonElement>(form, ".next")];
  const turns = dataOf<Record<string, Option[]>>(form, "turns");
  let turn = "first";
  let asked = "";
  let problem: Problem;
  let tried = false;
  const answer = new AnswerForm(form, async () => problem);

  function chooseKind(): string {
    const holds = (each: Option) => !each.only_if_missed || recall(`missed-${each.kind}`);
    const option = turns[turn].find(holds) as Option; // the last always does
    turn = option.next_turn;
    return option.kind;
  }

  function note(missed: boolean): void {
    if (!tried) remember(`missed-${asked}`, missed); // only the first try counts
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

  async function ask(kind: string): Promise<void> {
    const problems = await packet<Problem[]>(stock[kind]).catch(() => null);
    one(form, ".answer").hidden = !problems;
    if (!problems) {
      offerRetry(text, () => ask(kind));
      return;
    }
    const dealt = Number(recall(`dealt-${kind}`)) || Math.floor(Math.random() * problems.length);
    remember(`dealt-${kind}`, dealt + 1); // in turn, so that none comes twice before all have
    asked = kind;
    [problem, tried] = [problems.at(dealt % problems.length) as Problem, false];
    text.innerHTML = problem.question;
    setBoxes(problem.boxes);
    [answer.hintsTaken, answer.solutionOpen] = [0, false];
    answer.say("", "");
    answer.showAdvice();
    next.textContent = "New question";
    next.classList.remove("main");
    text.focus();
  }

  next.onclick = () => ask(chooseKind());
  answer.onMarked = (correct) => {
    note(!correct);
    answer.solutionOpen ||= correct;
    answer.showAdvice();
  };
  answer.onHelped = () => answer.solutionOpen && note(true);
}
