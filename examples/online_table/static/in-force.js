// The rules of a room, for anyone in it to read.

import { $, el } from "./dom.js";
import { request } from "./requests.js";

export function underHeadings(items, draw) {
  return items.flatMap((item, place) => {
    const isFirst = item.group !== items[place - 1]?.group;
    return isFirst ? [el("h3", {}, item.group), draw(item)] : [draw(item)];
  });
}

function drawLine({ label, value, meaning, unusual }) {
  return el("div", { class: "rule" }, el("span", {}, label), el(unusual ? "mark" : "b", {}, value), el("p", {}, meaning));
}

export async function showRulesInForce(code) {
  const lines = await request(`rooms/${code}/rules`);
  if (!lines) return;
  const key = lines.some((line) => line.unusual) && el("p", {}, el("mark", {}, "Gold"), " marks what differs from the usual game.");
  $("lines").replaceChildren(key || "", ...underHeadings(lines, drawLine));
  $("in-force").showModal();
}
