// The page draws the room that it is sent, and sends back what the player presses.

import { guarded, onPress, setBusy } from "./buttons.js";
import { connect, send } from "./connection.js";
import { $, notify } from "./dom.js";
import { drawFelt } from "./felt.js";
import { drawBids, drawHand } from "./hand.js";
import { showHome } from "./home.js";
import { drawSheet, drawStanding } from "./scores.js";
import { drawWords } from "./words.js";

const TRICK_MS = 1300;
const TYPING_MS = 300;

let room;
let lastRequest = 0;
let inbox = Promise.resolve();
let typing;

// People type a code with spaces or dashes, or paste the whole link.
function readCode(typed) {
  const text = typed.match(/room=([\w-]*)/i)?.[1] ?? typed;
  return text.replace(/[^a-z]/gi, "").toUpperCase().slice(0, 7);
}

function enter(code) {
  history.replaceState(null, "", `?room=${code}`);
  $("link").value = location.href;
  $("room-label").textContent = `Room ${code}`;
  connect(code, {
    onOpen() {
      notify("");
      if ($("name").value) sendName();
      send({ type: "ping", id: ++lastRequest }); // Its answer follows the room as it now stands.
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
  notify("No room has that code. It may have expired.");
  showHome();
}

async function receive(message) {
  if (message.type === "error") return notify(message.message);
  if (message.type === "done") return message.id === lastRequest && setBusy(false);
  const trickEnded = room && message.view.tricks.length > room.view.tricks.length;
  room = message;
  guarded(draw);
  // Later updates wait behind a finished trick, however fast the next card is led.
  if (trickEnded && !room.view.legal_moves.length && !document.hidden) {
    await new Promise((resume) => setTimeout(resume, TRICK_MS));
  }
}

function draw() {
  const { view, started, names } = room;
  const playing = started && view.seat !== null;
  const focused = document.activeElement;
  $("room").hidden = false;
  $("room").classList.toggle("playing", playing);
  $("room").classList.toggle("started", started);
  $("resign").hidden = !playing || view.phase === "over";
  if ($("resign").hidden) $("confirm").close();
  if (view.seat !== null) $("name").defaultValue = names[view.seat];
  for (const part of [drawStanding, drawFelt, drawWords, drawBids, drawHand, drawSheet]) part(room);
  if (!focused.isConnected) $("hand").focus({ preventScroll: true });
}

function sendName() {
  send({ type: "name", name: $("name").value });
}

onPress((message) => {
  notify("");
  send({ ...message, id: ++lastRequest, match: room.match, step: room.view.step, name: $("name").value });
});
$("resign").onclick = () => guarded(() => $("confirm").showModal());
$("link").onfocus = () => $("link").select();
$("name").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(sendName, TYPING_MS);
};

const typed = new URLSearchParams(location.search).get("room");
if (typed === null) showHome();
else if (readCode(typed)) enter(readCode(typed));
else onNoRoom();
