// The page draws the room that it is sent, and sends back what the player presses.

import { guarded, onPress, setBusy } from "./buttons.js";
import { connect, send } from "./connection.js";
import { $, notify } from "./dom.js";
import { drawFelt } from "./felt.js";
import { drawChoices, drawHand } from "./hand.js";
import { readCode, showHome } from "./home.js";
import { showRulesInForce } from "./in-force.js";
import { drawSheet, drawStanding } from "./scores.js";
import { drawWords } from "./words.js";

const TRICK_MS = 1300;
const TYPING_MS = 300;
const THIS_COMPUTER = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

const typedCode = new URLSearchParams(location.search).get("room");
const unanswered = new Map(); // By each request's id, the function that takes its outcome.
let room;
let lastRequest = 0;
let inbox = Promise.resolve(); // Messages are handled one at a time, in this chain.
let typing;
let nameIsNew = false; // Whether a name was typed in this tab that the server has yet to take.

// Sends a message, and promises to say whether the server took it.
function submit(message) {
  send({ ...message, id: ++lastRequest, match: room?.match, step: room?.view.step });
  return new Promise((resolve) => unanswered.set(lastRequest, resolve));
}

function enter(code) {
  history.replaceState(null, "", `?room=${code}`);
  $("link").value = location.href;
  $("local-link").hidden = !THIS_COMPUTER.test(location.hostname);
  $("room-label").textContent = `Room ${code}`;
  $("read-rules").onclick = () => showRulesInForce(code);
  connect(code, {
    onOpen(tokens) {
      notify("");
      // A page that reconnects, or loads out of sight, does not show that its player is back.
      submit({ type: "join", name: $("name").value, automatic: Boolean(room) || document.hidden, ...tokens });
      sendName();
    },
    onMessage(message) {
      inbox = inbox.then(() => receive(message)).catch(reportError);
    },
    onLost() {
      notify("The connection is lost. Reconnecting…");
      setBusy(true);
    },
    onNoRoom,
  });
}

function onNoRoom() {
  $("room-label").textContent = "";
  $("code").value = typedCode;
  notify("No room has that code. Check it, or the room may have expired.");
  showHome();
}

async function receive(message) {
  if (message.type === "error") notify(message.message);
  if (message.type !== "room") {
    unanswered.get(message.id)?.(message.type === "done"); // An error comes before its "done".
    unanswered.delete(message.id);
    return message.type === "done" && message.id === lastRequest && setBusy(false);
  }
  const trickEnded = room && message.view.tricks.length > room.view.tricks.length;
  room = message;
  guarded(draw);
  // Later updates wait behind a finished trick, however fast the next card is led.
  if (trickEnded && !room.view.legal_moves.length && !document.hidden) {
    await new Promise((resume) => setTimeout(resume, TRICK_MS));
  }
}

function draw() {
  const { view, started, name } = room;
  const playing = started && view.seat !== null;
  const focused = document.activeElement;
  $("room").hidden = $("read-rules").hidden = false;
  $("room").classList.toggle("playing", playing);
  $("room").classList.toggle("started", started);
  $("resign").hidden = !playing || view.phase === "over";
  if (!nameIsNew && $("name").value.trim() !== name) $("name").value = name;
  for (const part of [drawStanding, drawFelt, drawWords, drawChoices, drawHand, drawSheet]) part(room);
  if (!focused.isConnected) $("hand").focus({ preventScroll: true });
}

async function sendName() {
  const name = $("name").value;
  if (nameIsNew && (await submit({ type: "name", name }))) nameIsNew = name !== $("name").value;
}

onPress((message) => {
  notify("");
  sendName();
  submit(message);
});
$("link").onfocus = () => $("link").select();
$("name").oninput = () => {
  nameIsNew = true;
  clearTimeout(typing);
  typing = setTimeout(sendName, TYPING_MS);
};

if (typedCode === null) showHome();
else if (readCode(typedCode)) enter(readCode(typedCode));
else onNoRoom();
