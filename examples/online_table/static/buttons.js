// Buttons that commit the player to something. The layout keeps them from turning up where the last
// click was, and these guards catch the rest: one request at a time, and none from a button that
// has only just appeared or moved.

import { $, el } from "./dom.js";

const SETTLE_MS = 500; // The usual limit for a double click.
const settling = new Map(); // Each button that is held back, with the timer that releases it.
let asking; // The button whose question was last put.

export function button(message, attributes, ...children) {
  return el("button", { ...attributes, "data-send": JSON.stringify(message) }, ...children);
}

// Makes a button that asks `question` first. `yes` is the text of the answer that goes ahead.
export function askingButton(message, { question, yes, ...attributes }, ...children) {
  return button(message, { ...attributes, "data-question": question, "data-yes": yes }, ...children);
}

export function setBusy(busy) {
  $("room").ariaBusy = busy;
}

export function onPress(submit) {
  document.addEventListener("click", (event) => {
    const pressed = event.target.closest("[data-send]");
    if (!pressed) return;
    if (settling.has(pressed) || $("room").ariaBusy === "true") return event.preventDefault();
    if (pressed.dataset.question) return ask(pressed);
    setBusy(true);
    submit(JSON.parse(pressed.dataset.send));
  });
}

function ask(pressed) {
  const { question, yes, send } = pressed.dataset;
  asking = pressed;
  $("question").textContent = question;
  $("yes").textContent = yes;
  $("yes").dataset.send = send;
  guarded(() => $("confirm").showModal());
}

// Runs `change`, and then holds back each button that is not where it was.
export function guarded(change) {
  const placeOf = (node) => JSON.stringify(node.getBoundingClientRect());
  const places = () => new Map([...document.querySelectorAll("[data-send]")].map((node) => [node, placeOf(node)]));
  const before = places();
  change();
  if (!asking?.offsetParent) $("confirm").close();
  for (const [node, place] of places()) {
    if (before.get(node) !== place) {
      clearTimeout(settling.get(node));
      settling.set(node, setTimeout(release, SETTLE_MS, node));
    }
    if (settling.has(node)) node.ariaDisabled = true;
  }
}

function release(node) {
  settling.delete(node);
  node.ariaDisabled = null;
}

// The arrow keys choose a move. The focus never goes to one by itself, or Enter twice would make two.
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.target.closest("input, dialog")) return;
  const moves = [...document.querySelectorAll("#choices button:enabled, #hand button:enabled")];
  const from = moves.indexOf(event.target);
  const first = moves.find((node) => node.matches(".primary")) ?? moves.at(Math.min(by, 0));
  (from < 0 ? first : moves.at((from + by) % moves.length))?.focus();
});
