// The player's own cards and bids. Each keeps one place, whether or not it can be chosen just now.

import { button } from "./buttons.js";
import { face } from "./cards.js";
import { $, el, fill } from "./dom.js";

let deal;
let slots = []; // Every card held since the deal. One that has gone leaves a gap.

function moveButton(view, move, attributes, ...children) {
  const disabled = !view.legal_moves.map(String).includes(move);
  return button({ type: "move", move }, { id: `move-${move.replace(" ", "-")}`, disabled, ...attributes }, ...children);
}

// On a narrow screen the style sheet lays these out in two rows.
function fillRows(parent, places, nodes) {
  parent.style.setProperty("--places", places);
  parent.style.setProperty("--half", Math.ceil(places / 2));
  fill(parent, ...nodes);
}

// The row above the hand: the bids, or whatever else there is to choose besides a card.
export function drawChoices(room) {
  const { view } = room;
  const over = view.phase === "over" && view.seat !== null;
  const again = over && button({ type: "again" }, { id: "again", class: "primary" }, "Play again");
  const buttons = [...bidButtons(room), again].filter(Boolean);
  $("choices").classList.toggle("wide", buttons.length < 3);
  fillRows($("choices"), buttons.length, buttons);
}

function bidButtons({ view, bid_names, hint }) {
  const bidding = view.phase === "bidding" && view.bids[view.seat] === null;
  // Unless there are blind contracts, a number bid unseen could only be a slip.
  const numbers = view.hand !== null || view.rules.blind_bid_min !== null;
  const blindNil = view.hand === null && view.rules.blind_nil_bonus !== null;
  const bids = Object.keys(bid_names).filter((bid) => bidding && (bid === "blind nil" ? blindNil : numbers));
  return bids.map((bid) => moveButton(view, bid, { class: bid === `${hint}` && "primary" }, bid_names[bid]));
}

export function drawHand(room) {
  const { view } = room;
  const thisDeal = `${room.match} ${view.seat} ${view.hand_number}`;
  if (deal !== thisDeal || view.phase === "bidding") slots = [];
  deal = thisDeal;
  slots.push(...(view.hand ?? []).filter((card) => !slots.includes(card)));

  const passed = Math.max(view.rules.nil_pass, view.rules.blind_nil_pass); // These go at the end.
  const choosing = view.hand?.some((card) => view.legal_moves.includes(card));
  const cards = Array.from({ length: Math.max(slots.length, room.hand_size) }, (_, place) => {
    const card = slots[place];
    if (!view.hand?.includes(card)) return el("div", { class: ["card", view.hand ? "gap" : "back"] });
    const received = !view.tricks.length && view.received.includes(card);
    return moveButton(view, card, ...face(room, card, received && "received"));
  });
  // Looking is done on the cards themselves, well away from the bids that it brings up.
  const look = view.legal_moves.includes("look") && moveButton(view, "look", { class: "primary" }, "Look at my cards");
  $("hand").classList.toggle("choosing", Boolean(choosing));
  fillRows($("hand"), room.hand_size + passed, [...cards, look]);
}
