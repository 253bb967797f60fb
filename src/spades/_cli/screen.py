"""What ``spades play`` shows. It is drawn from the player's view, never from the state."""

from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from spades import (
    BLIND_NIL,
    LOOK,
    NIL,
    Card,
    Move,
    Phase,
    PlayerView,
    Rank,
    RuleSet,
    ScoreRow,
    Suit,
)
from spades._cli.streams import printable

YOU = 0


class Screen:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, 78)
        across = ["Partner" if rules.has_partners else "North"] if rules.players == 4 else []
        self.names = ["You", "West", *across, "East"]
        self.team_names = ["Us", "Them"] if rules.has_partners else self.names

    def welcome(self, level: str, resumed: bool) -> None:
        self.console.print(f"Spades to {self.rules.target}, with {level} bots.")
        if resumed:
            self.console.print("Resuming the match. A save keeps no level: --level chooses it.")
        self.help()

    def help(self) -> None:
        self.console.print("Type a bid (4) or a card (qh, 10s). Also: hint, quit.")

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
        for team, name in enumerate(self.team_names):
            standing = f"{name + ':':<7}score {view.scores[team]:<5} bags {view.bags[team]:<3}"
            self.console.print(f"{standing}contract {view.contracts[team]}")
        if view.received and not view.tricks:
            self.console.print("Partner passed you:", *map(self._move, view.received))
        self.console.print("\nYour hand:", self._hand(view), sep="\n")

    def question(self, view: PlayerView) -> str:
        if view.hand is None:
            return f"Blind Nil wins or loses {self.rules.blind_nil_bonus}. Type look, or blind nil:"
        if view.phase is Phase.BIDDING:
            numbers = [str(bid) for bid in view.legal_bids if not self.rules.is_nil(bid)]
            choices = ["nil"] if any(map(self.rules.is_nil, view.legal_bids)) else []
            choices += [f"{numbers[0]} to {numbers[-1]}"] if numbers[1:] else numbers
            return f"Your bid ({' or '.join(choices)}):"
        if view.phase is Phase.PASSING:
            size = max(map(self.rules.pass_size, view.bids[YOU::2]))
            return f"Pass a card to your partner ({len(view.passed) + 1} of {size}):"
        return "Your card:" if view.trick else "Your lead:"

    def hint(self, move: Move) -> None:
        self.console.print("Hint:", self._move(move))

    def warning(self, message: str | None) -> None:
        if message:
            self.console.print(printable(message), style="yellow")

    def report(self, before: PlayerView, after: PlayerView) -> None:
        """Tell what one move or deal finished."""
        seat = before.turn
        if seat is not None and before.bids[seat] is None and (bid := after.bids[seat]) is not None:
            self.console.print(f"{self._does(seat, 'bid')}", self._move(bid))
        if len(after.tricks) > len(before.tricks):
            trick = after.tricks[-1]
            plays = (Text.assemble(self.names[s], " ", self._move(c)) for s, c in trick.plays)
            winner = Text(f"  {self._does(trick.winner, 'win')} the trick.", style="bold")
            self.console.print(Text(", ").join(plays) + "." + winner)
        if len(after.rows) > len(before.rows):
            self._hand_score(after.rows[-1])

    def result(self, view: PlayerView) -> None:
        winner = view.winning_team or 0
        verdict = self._does(winner, "win")
        if self.rules.has_partners and winner != self.rules.team_of(YOU):
            verdict = "West and East win"
        scores = zip(self.team_names, view.scores, strict=True)
        totals = ", ".join(f"{name} {score}" for name, score in scores)
        self.console.print(f"{verdict} the match. {totals}.", style="bold")

    def _does(self, seat: int, verb: str) -> str:
        return f"{self.names[seat]} {verb}{'' if seat == YOU else 's'}"

    def _move(self, move: Move) -> Text:
        if not isinstance(move, Card):
            names: dict[Move, str] = {LOOK: "look", BLIND_NIL: "Blind Nil"}
            return Text(
                "Nil" if move == NIL and self.rules.is_nil(NIL) else names.get(move, str(move))
            )
        if move.rank > Rank.ACE:
            return Text(str(move), style="magenta")
        rank = "10" if move.rank is Rank.TEN else str(move)[0]
        sign = move.suit.value if self.console.options.ascii_only else move.suit.symbol
        return Text(rank + sign, style="red" if move.suit in (Suit.HEARTS, Suit.DIAMONDS) else "")

    def _seat(self, view: PlayerView, seat: int) -> Text:
        text = Text.assemble((self.names[seat], "bold"), " (dealer)" if seat == view.dealer else "")
        if (bid := view.bids[seat]) is not None:
            text += Text.assemble("\nbid ", self._move(bid), f", won {view.tricks_won[seat]}")
        place = (seat - (view.leader or 0)) % self.rules.players
        if place < len(view.trick):
            text += Text.assemble("\n[ ", self._move(view.trick[place]), " ]")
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
        table.add_row("Bid", *(Text(" + ").join(map(self._move, team.bids)) for team in teams))
        table.add_row(
            "Took", *(" + ".join(map(str, team.tricks)) for team in teams), end_section=True
        )
        for label, points in {
            "Contract": [team.contract_points for team in teams],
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
