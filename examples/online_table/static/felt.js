// The table: its seats, and the trick in the middle.

import { button } from "./buttons.js";
import { face } from "./cards.js";
import { $, el, fill } from "./dom.js";

const PLACES = { 3: ["south", "west", "east"], 4: ["south", "west", "north", "east"] };

export function drawFelt(room) {
  const seats = room.seats.map((_, seat) => drawSeat(room, seat));
  fill($("felt"), ...seats, el("div", { id: "trick" }, ...drawTrick(room), drawStart(room)));
}

function placeOf({ seats, started, view }, seat) {
  const bottom = started ? (view.seat ?? 0) : 0;
  return PLACES[seats.length][(seat - bottom + seats.length) % seats.length];
}

function drawSeat(room, seat) {
  const { view, started } = room;
  const { title, progress, away, bot } = room.seats[seat];
  const team = view.teams.findIndex((seats) => seats.includes(seat));
  const tags = [
    seat === view.seat && "you",
    away && (bot ? "away, bot plays" : "away"),
    started && seat === view.dealer && "dealer",
  ];
  const classes = ["seat", placeOf(room, seat), `team-${team}`, seat === view.turn && "on-turn", away && "away"];
  return el(
    "div",
    { id: `seat-${seat}`, class: classes, role: "group", "aria-label": `Seat ${seat + 1}` },
    el("strong", { title }, title),
    el("span", {}, started ? progress : view.teams[team].length > 1 && `Team ${team + 1}`),
    el("small", {}, tags.filter(Boolean).join(" · ")),
    drawOffer(room, seat),
    drawClear(room, seat),
  );
}

function drawOffer({ view, started, names, seats }, seat) {
  const { away, bot, spare } = seats[seat];
  const seated = view.seat !== null;
  const offer = (type, id, text) => button({ type, seat }, { id: `${id}-${seat}`, class: "offer" }, text);
  if (seat === view.seat && view.phase === "over") {
    return button({ type: "start" }, { id: "again", class: "offer primary" }, "Play again");
  }
  if (!seated && spare) return offer("sit", "return", "This is me");
  if (names[seat] === null && !(seated && started)) return offer("sit", "sit", started ? "Take over" : "Sit here");
  return seated && away && !bot && started && view.phase !== "over" && offer("cover", "cover", "Let a bot play");
}

function drawClear({ view, started, names, seats }, seat) {
  const { title, away } = seats[seat];
  const offered = started ? away && view.phase === "over" : away || view.seat !== null;
  if (names[seat] === null || !offered) return null;
  const label = seat === view.seat ? "Give up my seat" : `Clear the seat of ${title}`;
  return button({ type: "clear", seat }, { id: `clear-${seat}`, class: "clear", title: label, "aria-label": label }, "×");
}

function drawStart({ view, started }) {
  return !started && view.seat !== null && button({ type: "start" }, { id: "start", class: "primary" }, "Start the match");
}

function drawTrick(room) {
  const { view, seats } = room;
  const finished = view.trick.length ? null : view.tricks.at(-1);
  const { leader, cards } = finished ?? { leader: view.leader, cards: view.trick };
  return cards.map((card, order) => {
    const seat = (leader + order) % seats.length;
    const result = finished && (seat === finished.winner ? "winner" : "beaten");
    const [attributes, ...children] = face(room, card, placeOf(room, seat), result);
    const label = `${seats[seat].title}: ${attributes["aria-label"]}`;
    return el("div", { ...attributes, role: "img", "aria-label": label }, ...children);
  });
}
