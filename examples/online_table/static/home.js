// The first page: start a table, or join one.

import { $, notify } from "./dom.js";
import { checkRules, postRules, setUpRules } from "./house-rules.js";
import { loadChoices } from "./requests.js";

// People type a code with spaces or dashes, or paste the link, or the header's "Room" with it.
export function readCode(typed) {
  const text = typed.match(/room=([\w-]*)/i)?.[1] ?? typed.replace(/^.*room(\s*code)?/is, "");
  return text.replace(/[^a-z]/gi, "").toUpperCase().slice(0, 7);
}

// The tab remembers what was chosen in a menu, for a reload or Back.
function fillMenu(menu, names, usual) {
  const chosen = sessionStorage.getItem(menu.name) ?? usual;
  menu.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
  menu.oninput = () => sessionStorage.setItem(menu.name, menu.value);
}

export async function showHome() {
  $("room").hidden = $("resign").hidden = $("read-rules").hidden = true;
  $("home").hidden = false;
  const form = $("create");
  const choices = await loadChoices();
  fillMenu(form.preset, Object.keys(choices.presets));
  fillMenu(form.level, choices.levels, "medium");
  setUpRules(choices.fields);
  form.preset.onchange = checkRules;
  checkRules();
  onpageshow = () => (form.create.disabled = false);
  form.onsubmit = async (event) => {
    event.preventDefault();
    notify("");
    form.create.disabled = true; // A double click makes one room.
    const problems = (await checkRules())?.problems;
    if (problems?.length) $("change-rules").click();
    const room = problems?.length === 0 && (await postRules("rooms", { level: form.level.value }));
    if (room) location.search = `room=${room.code}`;
    else form.create.disabled = false;
  };
}
