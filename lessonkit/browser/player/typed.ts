export const HOW_TO_TYPE = "Type one number in each box, such as 0.25, 1/4 or 25%, with no commas.";

const DECIMAL = String.raw`\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*`;
const TYPED = new RegExp(`^${DECIMAL}(?:/${DECIMAL})?(%?)$`, "i");

/** A typed number, fraction or percentage; NaN for anything else. */
export function numberIn(text: string): number {
  const [, top, bottom = "1", percent] = text.trim().replaceAll("−", "-").match(TYPED) ?? [];
  const value = Number(top) / Number(bottom) / (percent ? 100 : 1);
  return Number.isFinite(value) ? value : Number.NaN;
}
