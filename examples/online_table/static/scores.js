// The score as it stands, and the sheet of every hand so far.

import { $, el, fill } from "./dom.js";

const signed = (points) => (points > 0 ? `+${points}` : `${points}`);
const count = (number, thing) => `${number}\u00a0${thing}${number === 1 ? "" : "s"}`;

function teamName({ view, seats }, team) {
  const names = view.teams[team].map((seat, place) => el("span", {}, place > 0 && "\u00a0& ", seats[seat].title));
  return el("div", { class: `names team-${team}` }, ...names);
}

export function drawStanding(room) {
  const { view } = room;
  const setsCount = view.rules.set_limit !== null || view.rules.set_streak_limit !== null;
  const teams = view.teams.map((_, team) => {
    const facts = [
      view.contracts[team] > 0 && view.teams[team].length > 1 && `bid\u00a0${view.contracts[team]}`,
      view.rules.bag_limit !== null && count(view.bags[team], "bag"),
      setsCount && count(view.sets[team], "set"),
    ];
    return el(
      "div",
      { class: ["panel", team === view.winning_team && "winner"] },
      teamName(room, team),
      el("b", {}, view.scores[team]),
      el("small", {}, facts.filter(Boolean).join(" · ")),
    );
  });
  fill($("standing"), ...(room.started ? teams : []));
}

export function drawSheet(room) {
  const heads = ["Hand", "Team", "Bid", "Took", "Points", "Score"].map((text) => el("th", { scope: "col" }, text));
  const { rows, teams } = room.view;
  const hands = rows.map((row) => el("tbody", {}, ...teams.flatMap((_, team) => drawLines(room, row, team))));
  const table = el("table", {}, el("thead", {}, el("tr", {}, ...heads)), ...hands);
  fill(
    $("sheet"),
    el("h2", {}, room.goal),
    el("p", {}, `${room.preset}, with ${room.level} bots. ${room.about}`),
    hands.length > 0 && el("div", { class: "from-the-end", tabindex: 0 }, table),
  );
}

function drawLines(room, row, team) {
  const bids = row.bids[team].map((bid) => room.bid_names[bid]).join("+") || "–";
  const tricks = row.tricks[team].join("+");
  const figures = [row.blind[team] ? `blind ${bids}` : bids, tricks, signed(row.points[team]), row.scores[team]];
  const heads = [team === 0 && row.hand_number, teamName(room, team)];
  const items = row === room.view.rows.at(-1) && itemise(room.view.last_score[team]);
  return [
    el("tr", {}, ...heads.map((head) => el("th", {}, head)), ...figures.map((figure) => el("td", {}, figure))),
    Boolean(items) && el("tr", { class: "items" }, el("td", {}), el("td", { colspan: 5 }, items)),
  ];
}

function itemise(score) {
  const items = [
    [!score.bids.length, "tricks", score.contract_points],
    [score.contract, `${score.blind ? "blind " : ""}${score.contract} ${score.made ? "made" : "set"}`, score.contract_points],
    [score.nils.length, score.nils.map((made) => (made ? "Nil made" : "Nil failed")).join(", "), score.nil_points],
    [score.bag_points, count(score.new_bags, "bag"), score.bag_points],
    [score.penalty_points, "bag penalty", score.penalty_points],
  ];
  return items.flatMap(([applies, label, points]) => (applies ? [`${label}\u00a0${signed(points)}`] : [])).join(" · ");
}
