// The host's form. The server lists its fields, and judges it after each change.

import { $, el } from "./dom.js";
import { underHeadings } from "./in-force.js";
import { request } from "./requests.js";

const HOW_TO_TYPE = {
  cards: "Type them like 2C, 2D or big joker.",
  contracts: "Type them like 11: 310/110, blind 13: 500/500.",
};

let fields;
let changes = {}; // To the preset, as they were typed.
let accepted = {}; // The same, when the server last took them.
let lastCheck = 0;

const controlOf = ({ name }) => $(`rule-${name}`);
const holds = ({ kind }) => (kind === "bool" ? "checked" : "value");

export function setUpRules(given) {
  fields = given;
  $("fields").replaceChildren(...underHeadings(fields, drawField));
  $("change-rules").onclick = () => {
    $("house-rules").showModal();
    document.querySelector("[aria-invalid]")?.focus();
    check();
  };
}

export function resetRules() {
  changes = accepted = {};
  check();
}

export function postRules(path, query, body = changes, onRefusal = showRefusal) {
  const search = new URLSearchParams({ preset: $("create").preset.value, ...query });
  return request(`${path}?${search}`, { method: "POST", body: JSON.stringify(body) }, onRefusal);
}

function drawField(field) {
  const { name, label, description } = field;
  const control = drawControl(field, { id: `rule-${name}`, "aria-describedby": `about-${name} fault-${name}` });
  control.onchange = () => {
    changes = { ...changes, [name]: control[holds(field)] };
    check(name === "table" && control.value);
  };
  return el(
    "div",
    { class: "rule" },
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

// A new `table` takes the deck and the other rules along with it.
async function check(table) {
  const turn = ++lastCheck;
  const onRefusal = (refusal) => turn === lastCheck && showRefusal(refusal);
  const form = await postRules("rules", table && { table }, table ? accepted : changes, onRefusal);
  if (!form || turn !== lastCheck) return;
  accepted = changes = table ? form.values : changes;
  $("preset-line").textContent = form.about;
  showRefusal({ fields: [] });
  for (const field of fields) {
    const [control, value] = [controlOf(field), form.values[field.name]];
    if (!control.matches("input:focus")) control[holds(field)] = value;
    control.disabled = !form.applies.includes(field.name);
    const choice = field.choices.find((each) => each.value === value);
    $(`about-${field.name}`).textContent = `${field.description} ${choice?.description ?? HOW_TO_TYPE[field.kind] ?? ""}`;
  }
}

function showRefusal({ detail, fields: faulty }) {
  if (detail) $("preset-line").textContent = detail;
  for (const field of fields) {
    const atFault = faulty.includes(field.name);
    $(`fault-${field.name}`).textContent = atFault ? detail : "";
    controlOf(field).ariaInvalid = atFault || null;
    if (atFault) controlOf(field).disabled = false;
  }
  document.querySelector(".rule:has([aria-invalid]:focus)")?.scrollIntoView({ block: "nearest" });
}
