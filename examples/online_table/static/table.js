// The page draws the view that it is sent, and sends back one of that view's legal moves.

const TRICK_MS = 1300;
const NO_SUCH_ROOM = 4404;
const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const JOKERS = { BJ: "big", LJ: "little" };
const PLACES = { 3: ["south", "west", "east"], 4: ["south", "west", "north", "east"] };

const $ = (id) => document.getElementById(id);
const code = new URLSearchParams(location.search).get("room")?.trim().toUpperCase();
let socket, room, view;
let updates = Promise.resolve();

// Strings become text nodes, so a name is never read as HTML.
function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

function notify(message) {
  $("notice").textContent = message;
}

function send(message) {
  notify("");
  socket.send(JSON.stringify(message));
}

async function showHome() {
  $("room").hidden = true;
  $("home").hidden = false;
  const form = $("create");
  const { presets, levels } = await (await fetch("choices")).json();
  form.preset.replaceChildren(...presets.map((name) => new Option(name)));
  form.level.replaceChildren(...levels.map((name) => new Option(name)));
  form.level.value = "medium";
  form.onsubmit = async (event) => {
    event.preventDefault();
    const query = new URLSearchParams(new FormData(form));
    const reply = await (await fetch(`rooms?${query}`, { method: "POST" })).json();
    if (reply.code) location.search = `room=${reply.code}`;
    else notify(reply.detail);
  };
}

function connect() {
  const address = new URL(`rooms/${encodeURIComponent(code)}`, location.href);
  socket = new WebSocket(address.href.replace(/^http/, "ws"));
  // Each tab keeps its own seat, and a new tab goes back to the seat last taken.
  const key = `seat ${code}`;
  const token = sessionStorage.getItem(key) ?? localStorage.getItem(key);
  socket.onopen = () => send({ type: "join", token });
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    if (message.type === "error") return notify(message.message);
    if (message.token) sessionStorage[key] = localStorage[key] = message.token;
    updates = updates.then(() => show(message));
  };
  socket.onclose = (event) => {
    if (event.code === NO_SUCH_ROOM) {
      notify("No room has that code. It may have expired.");
      showHome();
    } else {
      notify("Reconnecting…");
      setTimeout(connect, 1000);
    }
  };
}

// Later updates wait behind a finished trick, however fast the next card is led.
async function show(message) {
  const trickEnded = view && message.view.tricks.length > view.tricks.length;
  room = message;
  view = message.view;
  draw();
  if (trickEnded && !view.legal_moves.length && !document.hidden) {
    await new Promise((resume) => setTimeout(resume, TRICK_MS));
  }
}

function draw() {
  const focused = document.activeElement.id;
  $("room").hidden = false;
  $("invite").hidden = room.started;
  $("link").value = location.href;
  $("room-label").textContent = `Room ${code} · ${room.preset} · ${room.level} bots`;
  $("felt").replaceChildren(...room.names.map((_, seat) => drawSeat(seat)), drawTrick());
  $("status").textContent = status();
  $("actions").replaceChildren(...drawActions());
  $("hand").replaceChildren(...drawHand());
  $("scores").replaceChildren(...drawScores());
  const next = $(focused) ?? document.querySelector("#actions .primary") ?? choices()[0];
  if (room.started || view.seat !== null) (next?.disabled ? choices()[0] : next)?.focus();
}

const choices = () => [...document.querySelectorAll("#actions button, #hand button:enabled")];
const nameOf = (seat) => room.names[seat] ?? (room.started ? `Bot\u00a0${seat + 1}` : "Empty");
const teamName = (team) => view.teams[team].map(nameOf).join(" & ");
const teamOf = (seat) => view.teams.findIndex((seats) => seats.includes(seat));
const signed = (points) => (points > 0 ? `+${points}` : `${points}`);

function placeOf(seat) {
  const seats = room.names.length;
  const bottom = room.started ? (view.seat ?? 0) : 0;
  return PLACES[seats][(seat - bottom + seats) % seats];
}

function bidName(bid) {
  if (bid === 0 && view.rules.nil_bonus !== null) return "Nil";
  return { "blind nil": "Blind Nil", look: "Look at my cards" }[bid] ?? `${bid}`;
}

function status() {
  if (!room.started) {
    return view.seat === null ? "Pick a seat." : "Start when your friends are in. Bots fill the rest.";
  }
  if (view.phase === "over") return `The match goes to ${teamName(view.winning_team)}!`;
  if (view.phase === "dealing") return `Hand ${view.hand_number} is over. The next deal is coming.`;
  const task = { bidding: "bid", passing: "pass a card", playing: "play" }[view.phase];
  if (view.turn === view.seat) return `Your turn to ${task}.`;
  return `${view.seat === null ? "Watching. " : ""}Waiting for ${nameOf(view.turn)} to ${task}.`;
}

function drawSeat(seat) {
  const bid = view.bids[seat];
  const node = el("div", { className: `seat ${placeOf(seat)} team-${teamOf(seat)}` });
  node.classList.toggle("on-turn", seat === view.turn);
  node.append(el("strong", {}, nameOf(seat), seat === view.seat && " (you)"));
  if (room.started) {
    const progress = bid === null ? "no bid yet" : `bid ${bidName(bid)} · won\u00a0${view.tricks_won[seat]}`;
    node.append(el("span", {}, progress), el("small", {}, seat === view.dealer && "dealer"));
    return node;
  }
  node.append(el("span", {}, `Team ${teamOf(seat) + 1}`));
  if (room.names[seat] === null) {
    const onclick = () => send({ type: "sit", seat, name: $("name").value.trim() || `Player ${seat + 1}` });
    node.append(el("button", { id: `sit-${seat}`, onclick }, "Sit here"));
  }
  return node;
}

function drawTrick() {
  const finished = view.trick.length ? null : view.tricks.at(-1);
  const { leader, cards } = finished ?? { leader: view.leader, cards: view.trick };
  const played = cards.map((card, order) => {
    const seat = (leader + order) % room.names.length;
    const node = drawCard("div", card, { role: "img" });
    node.ariaLabel = `${nameOf(seat)}: ${node.ariaLabel}`;
    node.classList.add(placeOf(seat));
    if (finished) node.classList.add(seat === finished.winner ? "winner" : "beaten");
    return node;
  });
  return el("div", { id: "trick" }, ...played);
}

function drawCard(tag, card, properties) {
  const [sign, suit] = SUITS[card[1]] ?? ["★"];
  const ariaLabel = suit ? `${RANKS[card[0]] ?? card[0]} of ${suit}` : `${JOKERS[card]} joker`;
  const face = suit ? card[0].replace("T", "10") : card;
  const className = `card ${suit ?? "joker"}`;
  return el(tag, { className, ariaLabel, ...properties }, el("b", {}, face), el("i", {}, sign));
}

function moveButton(move) {
  const step = view.step;
  return { id: `move-${move}`, onclick: () => send({ type: "move", move, step }) };
}

function drawActions() {
  if (!room.started && view.seat !== null) {
    const onclick = () => send({ type: "start" });
    return [el("button", { id: "start", className: "primary", onclick }, "Start the match")];
  }
  if (view.phase !== "bidding") return [];
  // Nobody wants to bid a number unseen, so a face-down seat is offered only the words.
  const moves = view.legal_moves.filter((move) => view.hand || typeof move === "string");
  const buttons = moves.map((move) => {
    const className = move === (room.hint ?? "look") ? "primary" : "";
    return el("button", { className, ...moveButton(move) }, bidName(move));
  });
  if (room.hint === null) return buttons;
  return [...buttons, el("p", {}, `Suggested: ${bidName(room.hint)}`)];
}

function drawHand() {
  if (view.seat === null) return [];
  if (view.hand === null) {
    return Array.from({ length: view.hand_sizes[view.seat] }, () => el("div", { className: "card back" }));
  }
  const choosing = view.hand.some((card) => view.legal_moves.includes(card));
  return view.hand.map((card) => {
    const disabled = !view.legal_moves.includes(card);
    const node = drawCard("button", card, { disabled, ...moveButton(card) });
    node.classList.toggle("barred", choosing && disabled);
    node.classList.toggle("received", !view.tricks.length && view.received.includes(card));
    return node;
  });
}

function scoreTable(title, rows) {
  const heads = view.teams.map((_, team) => el("th", { className: `team-${team}` }, teamName(team)));
  const lines = rows.map(([label, values]) =>
    el("tr", {}, el("th", {}, label), ...values.map((value) => el("td", {}, value))),
  );
  const table = el("table", {}, el("tr", {}, el("td", {}), ...heads), ...lines);
  return el("section", { className: "panel" }, el("h2", {}, title), table);
}

function drawScores() {
  if (!room.started) return [];
  const match = [["Contract", view.contracts], ["Bags", view.bags], ["Score", view.scores]];
  const tables = [scoreTable(`Playing to ${view.rules.target}`, match)];
  if (view.last_score) {
    const row = (label, cell) => [label, view.last_score.map(cell)];
    tables.push(
      scoreTable(`Hand ${view.rows.at(-1).hand_number}`, [
        row("Bid", (team) => team.bids.map(bidName).join(" + ")),
        row("Took", (team) => team.tricks.join(" + ")),
        row("Contract", (team) => signed(team.contract_points)),
        row("Nil", (team) => signed(team.nil_points)),
        row("Bags", (team) => signed(team.bag_points)),
        row("Bag penalty", (team) => signed(team.penalty_points)),
        row("Total", (team) => signed(team.points)),
      ]),
    );
  }
  return tables;
}

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.target.matches("input, select")) return;
  const buttons = choices();
  buttons.at((buttons.indexOf(event.target) + by) % buttons.length)?.focus();
});

if (code) connect();
else showHome();
