"""What ``spades play`` shows. It is drawn from the player's view, never from the state."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from spades import Card, Move, Phase, PlayerView, Rank, RuleSet, Scoreboard, Suit, bots, events
from spades._cli.streams import printable

YOU = 0  # The player's seat.

_HELP = """\
Type a bid (4, nil) or a card (qh, 10s). Your legal cards are in brackets.
  hint    shows the best moves    review  finds the last hand's slips
  last    shows the last trick    score   shows the score sheet
  undo    takes back your move    claim   takes the rest, if they are sure
  resign  gives up the match      quit    saves the match for later"""


class Screen:
    """The terminal, with one method for each thing that the player is shown."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, 78)
        across = "Partner" if rules.has_partners else "North"
        others = {2: [across], 3: ["West", "East"], 4: ["West", across, "East"]}
        self.names = ["You", *others[rules.players]]
        self.team_names = ["Us", "Them"] if rules.has_partners else self.names

    def say(self, text: str) -> None:
        self.console.print(text)

    def warning(self, message: str | None) -> None:
        if message:
            self.console.print(printable(message), style="yellow")

    def welcome(self, level: str, resumed: bool) -> None:
        target, hands = self.rules.target, self.rules.max_hands
        ends = [f"to {target}"] if target else []
        ends += [f"to hand {hands}"] if hands else []
        self.say(f"Spades {' or '.join(ends)}, with {level} bots.")
        if resumed:
            self.say("Resuming the match. A save keeps no level: --level chooses it.")
        self.help()

    def help(self) -> None:
        self.say(_HELP)

    def hint(self, view: PlayerView, chances: Mapping[Move, float | None]) -> None:
        moves = []
        for move, chance in chances.items():
            blind = "blind " if view.hand is None and isinstance(move, int) else ""
            moves.append(Text.assemble(blind, self._move(move), _percent(chance)))
        note = "" if None in chances.values() else ". Each is your chance of winning the match."
        self.console.print(Text.assemble("Hint: ", Text(", ").join(moves), note))

    def review(self, hand_number: int, slips: Sequence[bots.Verdict]) -> None:
        if not slips:
            self.say(f"Hand {hand_number}: no costly move.")
            return
        self.say(f"Hand {hand_number}: your costliest moves, by your chance of winning:")
        for slip in slips:
            before_play = {Phase.BIDDING: "Bid", Phase.PASSING: "Pass"}
            when = before_play.get(slip.view.phase, f"Trick {_trick_number(slip.view)}")
            made, best = (
                Text.assemble(self._move(move), _percent(slip.chances[move]))
                for move in (slip.move, slip.best)
            )
            self.console.print(Text.assemble(f"  {when}: ", made, ", where best was ", best))

    def narrate(self, happened: Iterable[events.Event]) -> None:
        """Tell each step on one line, and itemise the score of a hand."""
        for _, step in groupby(happened, lambda event: event.step):
            line: list[Text] = []
            for event in step:
                if isinstance(event, events.HandScored):
                    self._print_line(line)
                    self.console.rule(f"Hand {event.row.hand_number}, score", style="dim")
                    self.say(event.row.score.format(names=self.team_names))
                won = isinstance(event, events.TrickWon | events.MatchWon)
                line.append(Text(events.describe(event, names=self.names), "bold" if won else ""))
            self._print_line(line)

    def _print_line(self, sentences: list[Text]) -> None:
        self.console.print(Text(" ").join(sentences))
        sentences.clear()

    def last_trick(self, view: PlayerView) -> None:
        if not view.tricks:
            self.say("There is no finished trick to show.")
            return
        trick = view.tricks[-1]
        plays = (Text.assemble(self.names[s], " ", self._move(c)) for s, c in trick.plays)
        self.console.print(Text(", ").join(plays) + f". {self.names[trick.winner]} won it.")

    def score_sheet(self, board: Scoreboard) -> None:
        self.console.print(board.format(names=self.team_names), soft_wrap=True)

    def table(self, view: PlayerView) -> None:
        """Draw the seats, the scores and the player's own cards."""
        doing = f"trick {_trick_number(view)}" if view.phase is Phase.PLAYING else view.phase.value
        self.console.rule(f"Hand {view.hand_number}, {doing}", style="dim")
        you, *others = (self._seat(view, seat) for seat in range(self.rules.players))
        grid = Table.grid(expand=True)
        for _ in range(3):
            grid.add_column(justify="center", ratio=1)
        if len(others) % 2:  # Someone sits straight across from the player.
            grid.add_row("", others.pop(len(others) // 2), "")
        if others:
            grid.add_row(others[0], "", others[1])
        grid.add_row("", you, "")
        self.console.print(grid)
        self.scores(view)
        if view.phase is Phase.PLAYING and view.bids[YOU] is None:
            self.say("This hand bids itself: every trick scores.")
        if view.phase is Phase.BIDDING and (least := self.rules.min_table_bid):
            self.say(f"The table has bid {sum(view.contracts)}. Below {least}, it deals again.")
        if view.received and not any(view.tricks_won):
            self.console.print("Partner passed you:", *map(self._move, view.received))
        self.console.print("\nYour hand:", self._hand(view), sep="\n")
        if view.discards:
            self.console.print("Your discards:", *map(self._move, view.discards))
        if view.offered:
            self.console.print("You are offered:", self._move(view.offered))

    def scores(self, view: PlayerView) -> None:
        rules = self.rules
        for team, name in enumerate(self.team_names):
            parts = [f"{name + ':':<6} score {view.scores[team]:<4}", f"bags {view.bags[team]}"]
            if rules.set_limit:
                parts.append(f"sets {view.sets[team]} of {rules.set_limit}")
            if rules.set_streak_limit:
                parts.append(f"sets running {view.set_streaks[team]} of {rules.set_streak_limit}")
            if view.turn is not None and view.contracts[team]:
                parts.append(f"contract {view.contracts[team]}")
            self.say("  ".join(parts))

    def _move(self, move: Move) -> Text:
        if not isinstance(move, Card):
            return Text(self.rules.bid_name(move) if isinstance(move, int) else str(move))
        if move.rank > Rank.ACE:
            return Text(str(move), style="magenta")
        rank = "10" if move.rank is Rank.TEN else str(move)[0]
        sign = move.suit.value if self.console.options.ascii_only else move.suit.symbol
        return Text(rank + sign, style="red" if move.suit in (Suit.HEARTS, Suit.DIAMONDS) else "")

    def _seat(self, view: PlayerView, seat: int) -> Text:
        text = Text.assemble((self.names[seat], "bold"), " (dealer)" if seat == view.dealer else "")
        won = f"won {view.tricks_won[seat]}"
        if (bid := view.bids[seat]) is not None:
            unseen = " unseen" if view.bid_unseen[seat] and isinstance(bid, int) else ""
            text += f"\nbid {self.rules.bid_name(bid)}{unseen}, {won}"
        elif view.phase is Phase.PLAYING:
            text += f"\n{won}"
        if card := dict(view.plays).get(seat):
            text += Text.assemble("\n[ ", self._move(card), " ]")
        return text

    def _hand(self, view: PlayerView) -> Text:
        if view.hand is None:
            return Text("  face down")
        lines = []
        for suit, cards in groupby(view.hand, self.rules.suit_of):
            line = Text(f"  {suit.name.title():<9}")
            for card in cards:
                if card in view.legal_cards:
                    line += Text.assemble("[", self._move(card), "]", style="bold")
                else:
                    style = "dim" if view.legal_cards else ""
                    line += Text.assemble(" ", self._move(card), " ", style=style)
            lines.append(line)
        return Text("\n").join(lines)


def _trick_number(view: PlayerView) -> int:
    return sum(view.tricks_won) + 1


def _percent(chance: float | None) -> str:
    return "" if chance is None else f" ({chance:.0%})"
