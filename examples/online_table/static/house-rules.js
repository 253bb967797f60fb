// The host's form. The server lists its fields, and judges it after each change.
//
// Whatever the host types is kept here, as typed, until "Reset". It outlasts a refusal, another
// game, a reload and Back. The server's answer fills in only the other boxes.

import { $, el } from "./dom.js";
import { underHeadings } from "./in-force.js";
import { request } from "./requests.js";

const HOW_TO_TYPE = {
  top_trumps: "Type them by name: big joker, little joker, and then any deuces, like 2D, 2S.",
  removed: "Low ones are filled in to make the deal even, such as 2C, 2D for two jokers. You may type others.",
  contract_values: "Type them like 11: 310/110, blind 13: 500/500.",
};
const HOW_TO_TURN_OFF = "To play without it, empty the box.";
const UNUSED = "This does not apply with the other rules as they are.";

let fields;
let typed = JSON.parse(sessionStorage.getItem("house rules")) ?? {};
let lastCheck = 0;

const holds = ({ kind }) => (kind === "bool" ? "checked" : "value");

function remember(changes) {
  typed = changes;
  sessionStorage.setItem("house rules", JSON.stringify(typed));
}

export function setUpRules(given) {
  fields = given;
  $("fields").replaceChildren(...underHeadings(fields, drawField));
  $("fields").onchange = checkRules;
  $("change-rules").onclick = () => {
    $("house-rules").showModal();
    document.querySelector("[aria-invalid]")?.focus();
    checkRules();
  };
  $("reset-rules").onclick = () => {
    remember({});
    checkRules();
  };
}

export function postRules(path, query) {
  const search = new URLSearchParams({ preset: $("create").preset.value, ...query });
  return request(`${path}?${search}`, { method: "POST", body: JSON.stringify(typed) });
}

// Returns the server's verdict, and shows it unless a later one has been asked for.
export async function checkRules() {
  const thisCheck = ++lastCheck;
  const verdict = await postRules("rules");
  if (verdict && thisCheck === lastCheck) showVerdict(verdict);
  return verdict;
}

function drawField(field) {
  const { name, label, description } = field;
  const control = drawControl(field, { id: `rule-${name}`, "aria-describedby": `about-${name} fault-${name}` });
  control.oninput = () => remember({ ...typed, [name]: control[holds(field)] });
  return el(
    "div",
    { class: ["rule", field.kind] },
    el("label", { for: control.id }, label),
    control,
    el("p", { id: `about-${name}` }, description),
    el("p", { id: `fault-${name}`, class: "fault", "aria-live": "polite" }),
  );
}

function drawControl({ kind, choices, optional, lowest }, attributes) {
  if (kind === "choice") return el("select", attributes, ...choices.map(({ label, value }) => new Option(label, value)));
  if (kind === "bool") return el("input", { ...attributes, type: "checkbox" });
  // A number input would pass a slip off as empty, which means off. A phone's digits have no minus.
  const inputmode = lowest !== null && "numeric";
  const placeholder = optional ? "off" : kind !== "int" && "none";
  return el("input", { ...attributes, inputmode, placeholder, autocomplete: "off" });
}

function showVerdict({ about, values, problems, applies, unused }) {
  for (const field of fields) {
    const { name, description, choices, optional } = field;
    const [control, value] = [$(`rule-${name}`), typed[name] ?? values[name]];
    const faults = problems.filter((problem) => problem.fields.includes(name)).map(({ message }) => message);
    const help = choices.find((choice) => choice.value === value)?.description ?? HOW_TO_TYPE[name];
    if (control[holds(field)] !== value) control[holds(field)] = value;
    control.disabled = !applies.includes(name);
    control.ariaInvalid = faults.length > 0 || null;
    $(`about-${name}`).textContent = `${description} ${optional ? HOW_TO_TURN_OFF : (help ?? "")}`;
    $(`fault-${name}`).textContent = unused.includes(name) ? UNUSED : faults.join(" ");
  }
  // The boxes in question may be off screen, so they are also listed where the host can see.
  const labels = [...document.querySelectorAll(".rule:has(.fault:not(:empty)) label")].map((node) => node.textContent);
  $("verdict").textContent = labels.length ? `${problems.length ? "To mend" : "No longer applies"}: ${labels.join(", ")}.` : "";
  $("preset-line").textContent = `${about} ${$("verdict").textContent}`;
  document.querySelector(".rule:has([aria-invalid]:focus)")?.scrollIntoView({ block: "nearest" });
}
