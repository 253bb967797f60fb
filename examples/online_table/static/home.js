// The first page: start a table, or join one.

import { $, notify } from "./dom.js";
import { postRules, resetRules, setUpRules } from "./house-rules.js";
import { loadChoices } from "./requests.js";

// People type a code with spaces or dashes, or paste the link, or the header's "Room" with it.
export function readCode(typed) {
  const text = typed.match(/room=([\w-]*)/i)?.[1] ?? typed.replace(/^.*room(\s*code)?/is, "");
  return text.replace(/[^a-z]/gi, "").toUpperCase().slice(0, 7);
}

export async function showHome() {
  $("room").hidden = $("resign").hidden = $("read-rules").hidden = true;
  $("home").hidden = false;
  const form = $("create");
  const choices = await loadChoices();
  form.preset.replaceChildren(...Object.keys(choices.presets).map((name) => new Option(name)));
  form.level.replaceChildren(...choices.levels.map((name) => new Option(name)));
  form.level.value = "medium";
  setUpRules(choices.fields);
  form.preset.onchange = $("reset-rules").onclick = () => {
    $("preset-line").textContent = choices.presets[form.preset.value];
    resetRules();
  };
  form.preset.onchange();
  onpageshow = () => (form.create.disabled = false);
  form.onsubmit = async (event) => {
    event.preventDefault();
    notify("");
    form.create.disabled = true; // A double click makes one room.
    const room = await postRules("rooms", { level: form.level.value });
    if (room) location.search = `room=${room.code}`;
    else form.create.disabled = false;
    if (!room && document.querySelector("[aria-invalid]")) $("change-rules").click();
  };
}
