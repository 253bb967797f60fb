// The face of a card.

import { el } from "./dom.js";

const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

// Returns the attributes and the children of an element that shows `card`.
export function face(room, card, ...classes) {
  const { name, trump } = room.cards[card];
  const top = room.view.rules.top_trumps.indexOf(card) + 1;
  const mark = top ? `trump ${top}` : "trump";
  const sign = SIGNS[card[1]];
  const [above, below] = sign ? [card[0].replace("T", "10"), sign] : name.split(" ");
  const attributes = {
    class: ["card", sign ? `suit-${card[1]}` : "joker", top > 0 && "top-trump", ...classes],
    "aria-label": top ? `${name}, ${mark}` : name,
  };
  return [attributes, el("b", {}, above), el("i", {}, below), trump && el("small", {}, mark)];
}
