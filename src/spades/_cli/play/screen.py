"""What ``spades play`` shows. It is drawn from the player's view, never from the state."""

from collections.abc import Iterable
from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from spades import (
    LOOK,
    Card,
    Move,
    Phase,
    PlayerView,
    Rank,
    RuleSet,
    Scoreboard,
    ScoreRow,
    Suit,
    TeamScore,
    events,
)
from spades._cli.play.prompts import blind_bids
from spades._cli.streams import printable

YOU = 0

_HELP = """\
Type a bid (4, nil) or a card (qh, 10s). Your legal cards are in brackets.
  hint    suggests a move         last    shows the last trick
  undo    takes back your move    score   shows the score sheet
  resign  gives up the match      quit    saves the match for later"""


class Screen:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, 78)
        across = ["Partner" if rules.has_partners else "North"] if rules.players == 4 else []
        self.names = ["You", "West", *across, "East"]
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

    def hint(self, view: PlayerView, move: Move) -> None:
        if view.hand is None and isinstance(move, int):
            self.say(f"Hint: blind {move}" if move in blind_bids(view) else "Hint: look")
        else:
            self.console.print("Hint:", self._move(move))

    def narrate(self, happened: Iterable[events.Event]) -> None:
        """Tell one step on one line, and then draw the score if it ended a hand."""
        line: list[Text] = []
        for event in happened:
            if isinstance(event, events.HandScored):
                self._print_line(line)
                self._hand_score(event.row)
            else:
                sentence = events.describe(event, rules=self.rules, names=self.names)
                won = isinstance(event, events.TrickWon | events.MatchWon)
                line.append(Text(sentence, style="bold" if won else ""))
        self._print_line(line)

    def _print_line(self, sentences: list[Text]) -> None:
        if sentences:
            self.console.print(Text(" ").join(sentences))
        sentences.clear()

    def last_trick(self, view: PlayerView) -> None:
        if not view.tricks:
            self.say("No trick has been won in this hand.")
            return
        trick = view.tricks[-1]
        plays = (Text.assemble(self.names[s], " ", self._move(c)) for s, c in trick.plays)
        self.console.print(Text(", ").join(plays) + f". {self.names[trick.winner]} won it.")

    def score_sheet(self, board: Scoreboard) -> None:
        self.console.print(board.format(names=self.team_names), soft_wrap=True)

    def table(self, view: PlayerView) -> None:
        doing = {Phase.PLAYING: f"trick {len(view.tricks) + 1}"}.get(view.phase, view.phase.value)
        self.console.rule(f"Hand {view.hand_number}, {doing}", style="dim")
        you, west, *across, east = (self._seat(view, seat) for seat in range(self.rules.players))
        grid = Table.grid(expand=True)
        for _ in range(3):
            grid.add_column(justify="center", ratio=1)
        if across:
            grid.add_row("", *across, "")
        grid.add_row(west, "", east)
        grid.add_row("", you, "")
        self.console.print(grid)
        self.standing(view)
        if view.phase is Phase.PLAYING and view.bids[YOU] is None:
            self.say("This hand bids itself: every trick scores.")
        if view.phase is Phase.BIDDING and (least := self.rules.min_table_bid):
            self.say(f"The table has bid {sum(view.contracts)}. Below {least}, it deals again.")
        if view.received and not view.tricks:
            self.console.print("Partner passed you:", *map(self._move, view.received))
        self.console.print("\nYour hand:", self._hand(view), sep="\n")

    def standing(self, view: PlayerView) -> None:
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
            return Text("look" if move is LOOK else self.rules.bid_name(move))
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

    def _hand_score(self, row: ScoreRow) -> None:
        teams = row.score.teams
        table = Table(f"Hand {row.hand_number}", box=box.ROUNDED)
        for name in self.team_names:
            table.add_column(name, justify="right")
        was_bid = bool(teams[0].bids)
        if was_bid:
            table.add_row("Bid", *map(self._bids, teams))
        table.add_row(
            "Took", *(" + ".join(map(str, team.tricks)) for team in teams), end_section=True
        )
        for label, points in {
            "Contract" if was_bid else "Tricks": [team.contract_points for team in teams],
            "Nil": [team.nil_points for team in teams],
            "Bags": [team.bag_points for team in teams],
            "Bag penalty": [team.penalty_points for team in teams],
        }.items():
            if any(points):
                table.add_row(label, *(f"{each:+}" if each else "" for each in points))
        table.add_section()
        table.add_row("This hand", *(f"{team.points:+}" for team in teams))
        table.add_row("Score", *map(str, row.scores), style="bold")
        table.add_row("Bags carried", *map(str, row.bags))
        self.console.print(table)

    def _bids(self, team: TeamScore) -> str:
        return ("blind " if team.blind else "") + " + ".join(map(self.rules.bid_name, team.bids))
