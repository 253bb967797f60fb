// The player's own cards and bids. Each keeps one place, whether or not it can be chosen just now.

import { button } from "./buttons.js";
import { face } from "./cards.js";
import { $, el, fill } from "./dom.js";

let deal;
let slots = []; // Every card held since the deal. One that has gone leaves a gap.

const has = (moves, move) => moves.map(String).includes(move);

function moveButton(view, move, attributes, ...children) {
  const disabled = !has(view.legal_moves, move);
  return button({ type: "move", move }, { id: `move-${move.replace(" ", "-")}`, disabled, ...attributes }, ...children);
}

// On a narrow screen the style sheet lays these out in two rows.
function fillRows(parent, places, nodes) {
  parent.style.setProperty("--places", places);
  parent.style.setProperty("--half", Math.ceil(places / 2));
  fill(parent, ...nodes);
}

// Draws the row above the hand: the bids, or whatever else there is to choose besides a card.
export function drawChoices(room) {
  const { view } = room;
  const again = view.phase === "over" && button({ type: "again" }, { id: "again", class: "primary" }, "Play again");
  const claim = view.can_claim && button({ type: "claim" }, { id: "claim" }, "Claim the rest");
  const buttons = [...keepOrDiscard(view), ...bidButtons(room), claim, again].filter(Boolean);
  $("choices").classList.toggle("wide", buttons.length < 3);
  fillRows($("choices"), buttons.length, buttons);
}

// Each card gets new buttons, so that a double click cannot settle the next one too.
function keepOrDiscard(view) {
  const choice = (move, text) => moveButton(view, move, { id: `${move}-${view.offered}` }, text);
  return view.phase === "drawing" && view.seat !== null ? [choice("keep", "Keep"), choice("discard", "Discard")] : [];
}

function bidButtons({ view, bid_names, hint }) {
  if (view.phase !== "bidding" || view.bids[view.seat] !== null) return [];
  // With the cards face down, a bid that is not a blind one could only be a slip.
  const wanted = (bid) => view.hand !== null || has(view.blind_bids, bid);
  const numbers = view.hand !== null || view.blind_bids.some(Number.isInteger);
  const bids = Object.keys(bid_names).filter((bid) => (bid === "blind nil" ? has(view.blind_bids, bid) : numbers));
  return bids.map((bid) => {
    const disabled = !wanted(bid) || !has(view.legal_moves, bid);
    return moveButton(view, bid, { class: bid === `${hint}` && "primary", disabled }, bid_names[bid]);
  });
}

export function drawHand(room) {
  const { view } = room;
  const thisDeal = `${room.match} ${view.seat} ${view.hand_number}`;
  if (deal !== thisDeal || ["drawing", "bidding"].includes(view.phase)) slots = [];
  deal = thisDeal;
  slots.push(...(view.hand ?? []).filter((card) => !slots.includes(card)));

  const passed = Math.max(view.rules.nil_pass, view.rules.blind_nil_pass); // Passed cards need room at the end.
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
