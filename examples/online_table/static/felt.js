// The table: its seats, and the trick in the middle.

import { askingButton, button } from "./buttons.js";
import { face } from "./cards.js";
import { $, el, fill } from "./dom.js";

const PLACES = { 2: ["south", "north"], 3: ["south", "west", "east"], 4: ["south", "west", "north", "east"] };

export function drawFelt(room) {
  const seats = room.seats.map((_, seat) => drawSeat(room, seat));
  const middle = el("div", { id: "trick" }, ...drawTrick(room), drawOffered(room), drawStart(room));
  fill($("felt"), ...seats, middle, drawDiscards(room));
}

function placeOf({ seats, started, view }, seat) {
  const bottom = started ? (view.seat ?? 0) : 0;
  return PLACES[seats.length][(seat - bottom + seats.length) % seats.length];
}

function drawSeat(room, seat) {
  const { view, started } = room;
  const { title, progress, away, absent, bot } = room.seats[seat];
  const team = view.teams.findIndex((seats) => seats.includes(seat));
  const tags = [
    seat === view.seat && "you",
    absent && [away ? "away" : "idle", bot && "bot plays"].filter(Boolean).join(", "),
    started && seat === view.dealer && "dealer",
  ];
  const classes = ["seat", placeOf(room, seat), `team-${team}`, seat === view.turn && "on-turn", absent && "away"];
  return el(
    "div",
    { id: `seat-${seat}`, class: classes, role: "group", "aria-label": `Seat ${seat + 1}` },
    el("strong", { title }, title),
    el("span", {}, started ? progress : view.teams[team].length > 1 && `Team ${team + 1}`),
    el("small", {}, tags.filter(Boolean).join(" · ")),
    view.seat === null ? offerToWatcher(room, seat) : offerToPlayer(room, seat),
    drawGive(room, seat),
    drawClear(room, seat),
  );
}

function offerToWatcher({ view, started, names, seats }, seat) {
  const { title, absent, spare, asked } = seats[seat];
  const sit = { type: "sit", seat };
  if (spare) return button(sit, { id: `return-${seat}`, class: "offer primary" }, "This is me");
  if (!started) return names[seat] === null && button(sit, { id: `sit-${seat}`, class: "offer" }, "Sit here");
  if (view.phase === "over") return null;
  if (names[seat] === null) {
    const mine = seats.find((each) => each.spare);
    const warning = mine ? `This browser already plays as ${mine.title}. ` : "";
    const question = `${warning}Take over from ${title}? You will see its cards, and play them from now on.`;
    return askingButton(sit, { id: `take-${seat}`, class: "offer", question, yes: "Take the seat" }, "Take over");
  }
  const attributes = { id: `ask-${seat}`, class: "offer", disabled: asked };
  return absent && button({ type: "ask", seat }, attributes, asked ? "Asked" : "Ask for this seat");
}

function offerToPlayer({ view, started, names, seats }, seat) {
  const { absent, bot } = seats[seat];
  const offer = (type, text, look) => button({ type, seat }, { id: `${type}-${seat}`, class: ["offer", look] }, text);
  if (seat === view.seat) return bot && offer("back", "I am back", "primary");
  if (!started) return names[seat] === null && offer("sit", "Sit here");
  return absent && !bot && view.phase !== "over" && offer("cover", "Let a bot play");
}

function drawGive({ view, seats }, seat) {
  const { title, asker } = seats[seat];
  if (!asker || view.seat === null) return null;
  const question = `Is ${asker.name} really ${title}? They will see that seat's cards, and play them from now on.`;
  const attributes = { id: `give-${seat}-${asker.id}`, class: "offer give primary", question, yes: "Give the seat" };
  return askingButton({ type: "give", seat, to: asker.id }, attributes, "Give it back");
}

function drawClear({ view, started, names, seats }, seat) {
  const { title, away } = seats[seat];
  if (started || names[seat] === null || !(away || view.seat !== null)) return null;
  const label = seat === view.seat ? "Give up my seat" : `Clear the seat of ${title}`;
  return button({ type: "clear", seat }, { id: `clear-${seat}`, class: "clear", title: label, "aria-label": label }, "×");
}

function drawStart({ view, started }) {
  return !started && view.seat !== null && button({ type: "start" }, { id: "start", class: "primary" }, "Start the match");
}

// Makes a card that is only to be looked at, from its face.
const picture = ([attributes, ...children], more) => el("div", { ...attributes, role: "img", ...more }, ...children);

function drawOffered(room) {
  const { offered, phase } = room.view;
  const shown = offered ? face(room, offered) : [{ class: "card back", "aria-label": "The stock" }];
  return phase === "drawing" && picture(shown, { id: "offered" });
}

function drawDiscards(room) {
  const cards = room.view.discards.map((card) => picture(face(room, card)));
  return cards.length > 0 && el("div", { id: "discards", class: "west" }, el("p", {}, "Your discards"), ...cards);
}

function drawTrick(room) {
  const { view, seats } = room;
  const finished = view.trick.length ? null : view.tricks.at(-1);
  const { leader, cards } = finished ?? { leader: view.leader, cards: view.trick };
  return cards.map((card, order) => {
    const seat = (leader + order) % seats.length;
    const result = finished && (seat === finished.winner ? "winner" : "beaten");
    const shown = face(room, card, placeOf(room, seat), result);
    return picture(shown, { "aria-label": `${seats[seat].title}: ${shown[0]["aria-label"]}` });
  });
}
