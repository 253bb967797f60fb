// Plain HTTP requests to the server.

import { $, notify } from "./dom.js";

const RETRY_MS = 1000;
const NO_ANSWER = "The server did not answer.";

// The answer, or else nothing, with the reason on show. `onRefusal` shows one that names fields.
export async function request(path, options, onRefusal) {
  try {
    const reply = await fetch(path, { ...options, signal: AbortSignal.timeout(15_000) });
    const body = await reply.json();
    if ($("notice").textContent === NO_ANSWER) notify("");
    if (reply.ok) return body;
    if (body.fields?.length) onRefusal(body);
    else notify(body.detail ?? NO_ANSWER);
  } catch {
    notify(NO_ANSWER);
  }
}

// The page is of no use without these, so it tries until it has them.
export async function loadChoices() {
  for (;;) {
    const choices = await request("choices");
    if (choices) return choices;
    await new Promise((retry) => setTimeout(retry, RETRY_MS));
  }
}
