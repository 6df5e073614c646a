// Wakes a page. It runs before the page is drawn, so that no answer shows before its veil does.
import { offerCalculator } from "./calculator-dialog";
import { all, one } from "./dom";
import { playExercise } from "./exercise";
import { playExplorer } from "./explorer";
import { showProgress } from "./front";
import { recall, remember } from "./memory";
import { playPractice } from "./practice";
import { followIntoVeil, playPrediction, playVeil } from "./prediction";
import { holdWhileScrolling, offerFullKeyboard } from "./touch";

const root = document.documentElement;
const calculatorScript = document.currentScript?.dataset.calculator as string;

function switchTheme(): void {
  const dark = getComputedStyle(root).colorScheme === "dark";
  root.dataset.theme = dark ? "light" : "dark";
  remember("theme", root.dataset.theme);
}

function wake(): void {
  all(document, ".explorer.played").forEach(playExplorer);
  all(document, ".prediction.played").forEach(playPrediction);
  all(document, ".veiled").forEach(playVeil);
  all(document, "form.exercise").forEach(playExercise);
  all(document, "form.practice").forEach(playPractice);
  all<HTMLInputElement>(document, "[type=range]").forEach(holdWhileScrolling);
  all(document, ".keyboard").forEach(offerFullKeyboard);
  offerCalculator(calculatorScript);
  for (const event of ["load", "hashchange"]) addEventListener(event, followIntoVeil);
  one(document, ".theme").onclick = switchTheme;
  if (document.body.dataset.lesson) remember("place", document.body.dataset.lesson);
  if (document.body.classList.contains("front")) addEventListener("pageshow", showProgress);
}

// A browser too old to unpack the recordings gets the handout.
if ("DecompressionStream" in window && "with" in []) {
  root.classList.add("playing");
  root.dataset.theme = String(recall("theme") ?? "");
  document.addEventListener("DOMContentLoaded", wake);
}
