// Loaded when the calculator is first opened. Its mathematics is stdlib's.
import betainc from "@stdlib/math-base-special-betainc";
import mean from "@stdlib/stats-base-dists-beta-mean";
import pdf from "@stdlib/stats-base-dists-beta-pdf";
import quantile from "@stdlib/stats-base-dists-beta-quantile";
import stdev from "@stdlib/stats-base-dists-beta-stdev";
import { all, one } from "./dom";
import { ABOUT_COMMAS, HOW_TO_TYPE, numberIn } from "./typed";

const [LEAST, MOST] = [0.1, 100_000]; // the shapes over which it is tested against betalib
const form = one<HTMLFormElement>(document, ".calculator form");
const sumBox = one(form, "[name=sum]"); // the last, which may be left empty

/** A difference of the two smaller tails, so that a far one keeps its figures. */
function area(low: number, high: number, alpha: number, beta: number): number {
  const upper = betainc(low, alpha, beta) > 0.5;
  const tail = (theta: number) => betainc(theta, alpha, beta, true, upper);
  return Math.abs(tail(high) - tail(low));
}

/** Six figures. What is only nearly 0 or 1 never reads as either. */
function written(value: number, isExact = true): string {
  const rounded = Number(value.toPrecision(6));
  if (!isExact && rounded === 1) return "over 0.999999";
  if (!isExact && rounded < 1e-300) return "under 1e-300";
  if (value === Number.POSITIVE_INFINITY) return "infinite";
  return rounded && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

function calculate(): void {
  const boxes = all<HTMLInputElement>(form, "input").filter((box) => box !== sumBox || box.value);
  const typed = boxes.map((box) => numberIn(box.value));
  const [alpha, beta, low, high, probability, theta, sum] = typed;
  const inUnit = (value: number) => 0 <= value && value <= 1;
  const results: Record<string, string> = {};
  let trouble = boxes.some((box) => box.value.includes(",")) ? ABOUT_COMMAS : "";
  if ([alpha, beta].every((shape) => LEAST <= shape && shape <= MOST)) {
    results.mean = written(mean(alpha, beta), false);
    results.sd = written(stdev(alpha, beta));
    if (inUnit(low) && inUnit(high) && low <= high) {
      results.area = written(area(low, high, alpha, beta), low === high || high - low === 1);
    } else trouble = "An area runs from a lower θ to a higher, both between 0 and 1.";
    if (inUnit(probability)) {
      results.quantile = written(quantile(probability, alpha, beta), Number.isInteger(probability));
    } else trouble = "A quantile needs a probability between 0 and 1.";
    if (inUnit(theta)) results.density = written(pdf(theta, alpha, beta));
    else trouble = "A density needs a θ between 0 and 1.";
  } else trouble = "The calculator takes shapes from 0.1 to 100,000.";
  if (Number.isFinite(sum)) results.result = written(sum);
  for (const output of all<HTMLOutputElement>(form, "output")) {
    output.value = results[output.name] ?? "";
  }
  one(form, ".trouble").textContent = typed.some(Number.isNaN) ? HOW_TO_TYPE : trouble;
}

form.addEventListener("input", calculate);
calculate();
