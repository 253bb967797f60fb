// The first page: start a table, or join one.

import { $, notify } from "./dom.js";

async function request(path, options) {
  try {
    const reply = await fetch(path, { ...options, signal: AbortSignal.timeout(15_000) });
    const body = await reply.json();
    if (reply.ok) return body;
    notify(body.detail);
  } catch {
    notify("The server did not answer. Try again in a moment.");
  }
}

export async function showHome() {
  $("room").hidden = $("resign").hidden = true;
  $("home").hidden = false;
  const form = $("create");
  const choices = await request("choices");
  if (!choices) return;
  form.preset.replaceChildren(...Object.keys(choices.presets).map((name) => new Option(name)));
  form.level.replaceChildren(...choices.levels.map((name) => new Option(name)));
  form.level.value = "medium";
  form.preset.onchange = () => ($("preset-line").textContent = choices.presets[form.preset.value]);
  form.preset.onchange();
  onpageshow = () => (form.create.disabled = false);
  form.onsubmit = async (event) => {
    event.preventDefault();
    form.create.disabled = true; // A double click makes one room.
    const room = await request(`rooms?${new URLSearchParams(new FormData(form))}`, { method: "POST" });
    if (room) location.search = `room=${room.code}`;
    else form.create.disabled = false;
  };
}
