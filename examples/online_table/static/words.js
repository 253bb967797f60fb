// What the table says. Screen readers read these regions out as they change.

import { $, el, fill } from "./dom.js";

export function drawWords(room) {
  const [headline, note] = room.started ? [room.status, noteInPlay(room)] : beforeTheStart(room);
  fill($("status"), el("strong", {}, headline), el("p", {}, note));

  const lines = room.story.map(({ step, type, team, text }) =>
    el("li", { id: `event-${room.match}-${step}-${type}-${team ?? ""}`, class: type }, text),
  );
  fill($("story"), ...lines);

  const watchers = `${room.started ? "Watching" : "Yet to sit"}: ${room.watchers.join(", ")}`;
  fill($("watchers"), room.watchers.length > 0 && new Text(watchers));
}

function beforeTheStart({ view, about }) {
  return [view.seat === null ? "Pick a seat." : "Start when ready. Bots fill the rest.", about];
}

function noteInPlay({ view, seats, stalled, hint, note, bid_names, story }) {
  const waitingFor = seats[view.turn];
  if (stalled) return "The server could not save the next move. It is trying again.";
  if (waitingFor?.away && !waitingFor.bot) {
    return `${waitingFor.title} is away.${view.seat === null ? "" : " You can wait, let a bot play, or resign."}`;
  }
  if (view.ending === "resignation") return story.at(-2).text;
  return view.hand && hint in bid_names ? `${note} Suggested: ${bid_names[hint]}`.trim() : note;
}
