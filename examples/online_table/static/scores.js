// The score as it stands, and the sheet of every hand so far. The last match's stay on show until
// the new match has its own.

import { $, el, fill } from "./dom.js";

const HEADS = ["#", "Team", "Bid", "Took", "Points", "Score"];

function teamName({ teams }, team) {
  const names = teams[team].names.map((name, place) => el("span", {}, place > 0 && "\u00a0& ", name));
  return el("div", { class: `names team-${team}` }, ...names);
}

export function drawStanding(room) {
  const sheet = room.started ? room.sheet : room.last_sheet;
  const boxes = (sheet?.teams ?? []).map(({ score, facts, won }, team) =>
    el("div", { class: ["panel", won && "winner"] }, teamName(sheet, team), el("b", {}, score), el("small", {}, facts)),
  );
  fill($("standing"), ...boxes);
}

export function drawSheet(room) {
  const sheet = room.last_sheet ?? room.sheet;
  const heads = el("tr", {}, ...HEADS.map((text) => el("th", { scope: "col" }, text)));
  const hands = sheet.rows.map((row) => el("tbody", {}, ...row.lines.flatMap((_, team) => drawLines(sheet, row, team))));
  fill(
    $("sheet"),
    el("h2", {}, room.goal),
    el("p", {}, `${room.about} (${room.preset}, ${room.level} bots)`),
    room.last_sheet && el("h3", {}, `Last match: ${sheet.result}`),
    hands.length > 0 && el("div", { class: "from-the-end", tabindex: 0 }, el("table", {}, el("thead", {}, heads), ...hands)),
  );
}

function drawLines(sheet, { hand, lines }, team) {
  const { figures, reasons } = lines[team];
  const heads = [team === 0 && hand, teamName(sheet, team)];
  return [
    el("tr", {}, ...heads.map((head) => el("th", {}, head)), ...figures.map((figure) => el("td", {}, figure))),
    reasons !== "" && el("tr", { class: "reasons" }, el("td", {}), el("td", { colspan: 5 }, reasons)),
  ];
}
