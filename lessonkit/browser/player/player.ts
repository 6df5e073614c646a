// Wakes a page. It runs before the page is drawn, so that no answer shows before its veil does.
import { all, one } from "./dom";
import { playExercise } from "./exercise";
import { playExplorer } from "./explorer";
import { showProgress } from "./front";
import { recall, remember } from "./memory";
import { loadScript, NOT_LOADED } from "./packets";
import { playPractice } from "./practice";
import { followIntoVeil, playPrediction, playVeil } from "./prediction";

const root = document.documentElement;
const calculatorScript = document.currentScript?.dataset.calculator as string;
let calculatorAskedFor = false;

function switchTheme(): void {
  const dark = getComputedStyle(root).colorScheme === "dark";
  root.dataset.theme = dark ? "light" : "dark";
  remember("theme", root.dataset.theme);
}

function openCalculator(): void {
  const dialog = one<HTMLDialogElement>(document, ".calculator");
  one(dialog, ".close").onclick = () => dialog.close();
  dialog.onkeydown = ({ key }) => {
    if (key === "Escape") dialog.close();
  };
  dialog.show();
  if (calculatorAskedFor) return;
  calculatorAskedFor = true;
  loadScript(calculatorScript).catch(() => {
    calculatorAskedFor = false;
    one(dialog, ".trouble").textContent = NOT_LOADED;
  });
}

function wake(): void {
  all(document, ".explorer.played").forEach(playExplorer);
  all(document, ".prediction.played").forEach(playPrediction);
  all(document, ".veiled").forEach(playVeil);
  all(document, "form.exercise").forEach(playExercise);
  all(document, "form.practice").forEach(playPractice);
  for (const button of all(document, ".open-calculator")) button.onclick = openCalculator;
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
