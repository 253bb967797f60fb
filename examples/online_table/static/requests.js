// Plain HTTP requests to the server.

import { $, notify } from "./dom.js";

const RETRY_MS = 1000;
const NO_ANSWER = "The server did not answer.";

// Returns the server's answer. If the request fails, it shows why and returns nothing.
export async function request(path, options) {
  try {
    const reply = await fetch(path, { ...options, signal: AbortSignal.timeout(15_000) });
    const body = await reply.json();
    if (!reply.ok) return notify(body.detail ?? NO_ANSWER);
    if ($("notice").textContent === NO_ANSWER) notify("");
    return body;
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
