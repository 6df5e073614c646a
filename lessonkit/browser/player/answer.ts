// The boxes, verdict, hints and solution of one question. betalib wrote its rules.
import { all, one } from "./dom";
import { offerRetry } from "./packets";
import { ABOUT_COMMAS, HOW_TO_TYPE, numberIn } from "./typed";

interface Rule {
  ranges: [number, number][][]; // for each number of the answer, the intervals that will do
  message: string;
  correct: boolean;
}

export interface Question {
  boxes: string[];
  rules: Rule[]; // the first that holds wins, and the last always does
  hints: string[];
  worked: string;
}

function lookUp(rules: Rule[], numbers: number[]): Rule {
  const holds = (rule: Rule) =>
    rule.ranges.every((ranges, place) =>
      ranges.some(([low, high]) => low <= numbers[place] && numbers[place] <= high),
    );
  return rules.find(holds) as Rule;
}

export class AnswerForm {
  hintsTaken = 0;
  solutionOpen = false;
  onMarked = (_correct: boolean, _typed: string[]) => {};
  onHelped = () => {};

  constructor(
    private form: HTMLElement,
    private question: () => Promise<Question>,
  ) {
    form.onsubmit = (event) => {
      event.preventDefault();
      this.withQuestion((question) => this.check(question));
    };
    form.addEventListener("input", () => this.say("", ""));
    one(form, ".hint").onclick = (click) => this.help(click, () => this.hintsTaken++);
    one(form, ".solution").onclick = (click) =>
      this.help(click, () => {
        this.solutionOpen = !this.solutionOpen;
      });
  }

  get boxes(): HTMLInputElement[] {
    return all(this.form, ".boxes input");
  }

  say(state: "right" | "wrong" | "", text: string): void {
    const verdict = one(this.form, ".verdict");
    verdict.dataset.state = state;
    verdict.textContent = text;
  }

  showAdvice(): void {
    this.withQuestion(({ hints, worked }) => {
      const titled = (title: string, html: string) =>
        `<div><span class="eyebrow">${title}</span>${html}</div>`;
      const parts = hints
        .slice(0, this.hintsTaken)
        .map((hint, place) => titled(`Hint ${place + 1} of ${hints.length}`, hint));
      const [hint, solution] = [one(this.form, ".hint"), one(this.form, ".solution")];
      const allTaken = parts.length === hints.length;
      if (allTaken && document.activeElement === hint) solution.focus();
      hint.hidden = allTaken;
      hint.textContent = parts.length ? "Another hint" : "Give me a hint";
      solution.textContent = `${this.solutionOpen ? "Hide" : "Show"} the solution`;
      if (this.solutionOpen) parts.push(titled("Solution", worked));
      one(this.form, ".advice").innerHTML = parts.join("");
    });
  }

  private withQuestion(act: (question: Question) => void): void {
    this.question().then(act, () => {
      this.say("", "");
      offerRetry(one(this.form, ".verdict"), () => this.withQuestion(act));
    });
  }

  private help(click: MouseEvent, change: () => void): void {
    if (click.detail > 1) return; // the second half of a double click
    this.withQuestion(() => {
      change();
      this.onHelped();
      this.showAdvice();
    });
  }

  private check({ rules }: Question): void {
    const typed = this.boxes.map((box) => box.value);
    const numbers = typed.map(numberIn);
    if (numbers.some(Number.isNaN)) {
      this.say("", HOW_TO_TYPE);
      return;
    }
    const { correct, message } = lookUp(rules, numbers);
    const note = typed.some((text) => text.includes(",")) ? ` ${ABOUT_COMMAS}` : "";
    if (correct) this.say("right", `✓ Right. ${message}`);
    else this.say("wrong", `✗ Not yet. ${message}${note}`);
    this.onMarked(correct, typed);
  }
}
