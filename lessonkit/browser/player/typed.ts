// Reads a box, as questions/arithmetic.py does in a notebook. A test holds the two together.
import jsep from "jsep";

export const HOW_TO_TYPE =
  "Type a number or some arithmetic in each box, such as 0.25, 25% or sqrt(1/16). " +
  "Write decimals with a point, * to multiply and ^ for a power.";
export const ABOUT_COMMAS =
  "A comma was read as separating thousands. Write decimals with a point.";

const LONGEST = 200; // characters
const SIGNS: Record<string, string> = {
  "−": "-",
  "×": "*",
  "÷": "/",
  "^": "**",
  "²": "**2",
  "³": "**3",
  "√": "sqrt",
};
const ALLOWED = /^[-+*/()0-9a-z. ]+$/;
const NUMBER = /((?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?|\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)( *%|!)?/g;
const FUNCTIONS = new Map([
  ["sqrt", Math.sqrt],
  ["exp", Math.exp],
  ["log", Math.log],
  ["ln", Math.log],
]);
const OPERATORS: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "**": (left, right) => left ** right,
};

type Bracketed = jsep.Expression & { type: "Bracketed"; inside: jsep.Expression };

// jsep drops brackets, and only they tell (−3)² from −3².
jsep.hooks.add("gobble-token", function (found) {
  if (this.char === "(") found.node = { type: "Bracketed", inside: this.gobbleGroup() };
});

/** A power binds more tightly than a sign before it, as it does on paper. */
function withPowerFirst(node: jsep.BinaryExpression): jsep.Expression {
  if (node.operator !== "**" || node.left.type !== "UnaryExpression") return node;
  const sign = node.left as jsep.UnaryExpression;
  return { ...sign, argument: { ...node, left: sign.argument } };
}

function calculated(expression: jsep.Expression): number {
  const node = expression as jsep.CoreExpression | Bracketed;
  switch (node.type) {
    case "Literal":
      return node.value as number;
    case "Bracketed":
      return valueIn(node.inside);
    case "UnaryExpression":
      return OPERATORS[node.operator](0, valueIn(node.argument));
    case "BinaryExpression": {
      const turned = withPowerFirst(node);
      if (turned !== node) return valueIn(turned);
      return OPERATORS[node.operator](valueIn(node.left), valueIn(node.right));
    }
    case "CallExpression": {
      const apply = FUNCTIONS.get(node.callee.name as string);
      return apply && node.arguments.length === 1 ? apply(valueIn(node.arguments[0])) : Number.NaN;
    }
    default:
      return Number.NaN;
  }
}

function valueIn(node: jsep.Expression): number {
  const value = calculated(node);
  if (!Number.isFinite(value)) throw new RangeError("This is not arithmetic, or has no value.");
  return value;
}

function factorial(n: number): number {
  if (!Number.isInteger(n) || n > 170) return Number.NaN;
  return n ? n * factorial(n - 1) : 1;
}

/** Between spaces, so that it cannot run into whatever was typed beside it. */
function plainly(_whole: string, digits: string, suffix?: string): string {
  const value = Number(digits.replaceAll(",", ""));
  return ` ${suffix === "!" ? factorial(value) : value / (suffix ? 100 : 1)} `;
}

/** A typed number, or the value of a little arithmetic; NaN for anything else. */
export function numberIn(typed: string): number {
  const text = typed
    .toLowerCase()
    .replace(/[−×÷^²³√]/g, (sign) => SIGNS[sign])
    .replace(/\s+/g, " ")
    .replace(NUMBER, plainly);
  try {
    return typed.length <= LONGEST && ALLOWED.test(text) ? valueIn(jsep(text)) : Number.NaN;
  } catch {
    return Number.NaN;
  }
}
