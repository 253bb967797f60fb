// What the table says. Screen readers read these regions out as they change.

import { $, el, fill } from "./dom.js";

export function drawWords(room) {
  const status = room.too_long ? "This match is too long to go on. Resign to end it." : room.status;
  const [headline, note] = room.started ? [status, noteInPlay(room)] : beforeTheStart(room);
  fill($("status"), el("strong", {}, headline), el("p", {}, note));

  const lines = room.story.map(({ step, type, team, text }) =>
    el("li", { id: `event-${room.match}-${step}-${type}-${team ?? ""}`, class: type }, text),
  );
  fill($("story"), ...lines);

  const watchers = `${room.started ? "Watching" : "Yet to sit"}: ${room.watchers.join(", ")}`;
  fill($("watchers"), room.watchers.length > 0 && new Text(watchers));
}

function beforeTheStart({ view, about, last_sheet, seats }) {
  const headline = view.seat === null ? "Pick a seat." : "Start when ready. Bots fill the rest.";
  return [headline, (view.seat === null && otherTab(seats)) || (last_sheet ? `Last match: ${last_sheet.result}` : about)];
}

function noteInPlay({ view, seats, stalled, claim, hint, note, bid_names, story }) {
  const waitingFor = seats[view.turn];
  const wanted = seats.find((seat) => seat.asker);
  if (stalled) return "The server could not save the next move. It is trying again.";
  if (claim) return `${claim} ${note}`.trim();
  if (view.phase === "over") return view.ending === "resignation" ? story.at(-2).text : "";
  if (view.seat === null) return `You are watching. ${otherTab(seats) || requestForSeat(seats) || note}`.trim();
  if (seats[view.seat].bot) return "A bot is playing for you until you are back.";
  if (wanted) return `The seat of ${wanted.title} is asked for by ${wanted.asker.name}.`;
  if (waitingFor?.absent && !waitingFor.bot && view.turn !== view.seat) {
    const why = waitingFor.away ? "is away" : "has taken over a minute";
    return `${waitingFor.title} ${why}. You can wait, let a bot play, or resign.`;
  }
  return hint in bid_names ? `${note} Suggested: ${bid_names[hint]}`.trim() : note;
}

function requestForSeat(seats) {
  const giver = seats.some(({ absent, bot }) => !absent && !bot);
  const outlook = giver ? "A player can now give you that seat." : "No player is here to give you that seat.";
  return seats.some((seat) => seat.asked) && outlook;
}

function otherTab(seats) {
  return seats.some((seat) => seat.spare) && "This browser has a seat: press “This is me” to play it in this tab.";
}
