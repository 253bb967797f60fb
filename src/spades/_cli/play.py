"""``spades play`` seats the player at a table of bots.

``_Session`` holds the state of the match. It moves for the bots, asks the player whenever it is
their turn, and after each step saves the state and tells what happened. The functions below it word
the questions and read the answers, from the player's view alone.
"""

import os
import re
import shlex
import subprocess
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import islice

import spades
from spades import (
    BLIND_NIL,
    DISCARD,
    KEEP,
    LOOK,
    Ending,
    GameState,
    IllegalMoveError,
    Move,
    ParseError,
    Phase,
    PlayerView,
    Reason,
    SpadesError,
    bots,
    events,
)
from spades._cli.rules import chosen_rules
from spades._cli.saving import Autosave
from spades._cli.screen import YOU, Screen
from spades._cli.streams import printable

_BLIND_BID = re.compile(r"blind[- _]*([0-9]{1,3})", re.IGNORECASE)
_DRAW_KEYS = {"k": KEEP, "d": DISCARD}
_YES = ("y", "yes")
_MOST_MOVES_SHOWN = 3  # By a hint or a review.
_LEAST_COST_SHOWN = 0.01  # A smaller difference in the chance of winning is lost in the sampling.


def run(args: Namespace) -> None:
    session = _Session(args)
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has no such module, and edits lines by itself.
            import_module("readline")  # Once it is imported, the arrow keys work at each prompt.
    try:
        session.play()
    except (EOFError, KeyboardInterrupt):
        print()
        session.leave()
    else:
        session.finish()


class _Session:
    """One sitting at the terminal, which starts a match or resumes one."""

    def __init__(self, args: Namespace) -> None:
        self.bot = bots.make(args.level, args.seed)
        self.level: str = args.level.strip().lower()
        self.seed: str | None = args.seed
        self.autosave = Autosave(args.save)
        self.is_resumed = self.autosave.saved is not None
        self.state = _opening_state(args, self.autosave)
        self.screen = Screen(self.state.rules)

    def play(self) -> None:
        """Play until the match is over. ``EOFError`` means that the player has quit."""
        if self.state.ending is not None:  # The save is of a finished match: tell how it ended.
            self._narrate_since(self.state.step - 1)
            return
        self.screen.welcome(self.level, self.is_resumed)
        if not self.is_resumed:
            self._advance(spades.deal(self.state, seed=self.seed))
        while self.state.phase is not Phase.OVER:
            state, seat = self.state, self.state.turn
            if seat is not None and seat != YOU:
                move = self.bot(spades.view(state, seat))
                self._advance(spades.apply_move(state, move, seat=seat))
            elif _can_only_look(spades.view(state, YOU)):
                self._advance(spades.apply_move(state, LOOK, seat=YOU))
            else:
                self._your_turn()

    def finish(self) -> None:
        """Show the final scores, and offer a review of the hand that ended the match."""
        self.screen.scores(spades.view(self.state, YOU))
        self.autosave.remove_spare()
        if self.state.ending is not Ending.RESIGNATION:
            with suppress(EOFError, KeyboardInterrupt):
                if _ask("Review your last hand? Type yes or no:").lower() in (*_YES, "review"):
                    self._review()

    def leave(self) -> None:
        """Save an unfinished match, and print the command that resumes it."""
        autosave = self.autosave
        if autosave.file is None:
            return
        self._save()
        if autosave.failure:
            raise SpadesError(f"The latest moves are not saved. {autosave.failure}")
        if autosave.file.changed_elsewhere():
            print("Something else has changed the save, so it is left as it is. To open it:")
        else:
            print("The match is saved. To go on:")
        options = {"--level": self.level, "--save": autosave.file.name, "--seed": self.seed}
        print(" ", printable(_shell_command(options)))

    def _advance(self, state: GameState) -> None:
        step, self.state = self.state.step, state
        self._save()
        self._narrate_since(step)

    def _narrate_since(self, step: int) -> None:
        self.screen.narrate(events.since(self.state, step, seat=YOU))

    def _save(self) -> None:
        self.screen.warning(self.autosave.save(self.state))

    def _your_turn(self) -> None:
        """Ask until an entry changes the match."""
        state, view = self.state, spades.view(self.state, YOU)
        if view.turn is not None:
            self.screen.table(view)
        while self.state is state:
            try:
                self._obey(_ask(_question(view)))
            except IllegalMoveError as error:
                self.screen.warning(str(error))

    def _obey(self, entry: str) -> None:
        state, view = self.state, spades.view(self.state, YOU)
        match entry.lower():
            case "help":
                self.screen.help()
            case "last":
                self.screen.last_trick(view)
            case "score":
                self.screen.score_sheet(state.scoreboard)
            case "review":
                self._review()
            case "undo":
                # This is not narrated, as the table is drawn afresh for the next question.
                self.state = spades.undo(state, seat=YOU)
                self._save()
                self.screen.say("Your last move is taken back.")
            case "resign":
                if _ask("Give up the match? Type yes or no:").lower() in _YES:
                    self._advance(spades.resign(state, seat=YOU))
            case "":
                if view.turn is None:
                    self._advance(spades.deal(state, seed=self.seed))
            case _ if view.turn is None:
                self.screen.warning("No hand is in play.")
            case "hint" | "h" | "?":
                self.screen.hint(view, _best_moves(view))
            case word:
                if word == "claim":
                    after = spades.claim(state, seat=YOU)
                else:
                    after = spades.apply_move(state, _read_move(view, entry), seat=YOU)
                self.autosave.ensure_file()  # From the first move on, there is something to lose.
                self._advance(after)

    def _review(self) -> None:
        rows = self.state.scoreboard.rows
        if not rows:
            self.screen.warning("No hand has been finished yet.")
            return
        self.screen.say("Weighing your moves...")
        verdicts = sorted(bots.review(self.state, YOU), key=lambda verdict: -verdict.cost)
        slips = [verdict for verdict in verdicts if verdict.cost >= _LEAST_COST_SHOWN]
        self.screen.review(rows[-1].hand_number, slips[:_MOST_MOVES_SHOWN])


def _opening_state(args: Namespace, autosave: Autosave) -> GameState:
    state = autosave.saved or spades.new_game(chosen_rules(args))
    if (args.rules or args.set) and chosen_rules(args) != state.rules:
        raise SpadesError(
            f"The match in {args.save} has other rules: leave out --rules and --set to "
            "resume it, or save to another file."
        )
    if state.phase is not Phase.OVER:
        autosave.save_or_refuse(state)
    return state


def _shell_command(options: dict[str, str | None]) -> str:
    words = ["spades", "play"]
    for option, value in options.items():
        if value is not None:
            # Standing alone, a value that starts with a hyphen would be read as an option.
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _best_moves(view: PlayerView) -> dict[Move, float | None]:
    """Choose the moves of a hint. A draw and a face-down seat get one move, with no chance."""
    if view.phase is Phase.DRAWING or view.hand is None:
        move = bots.make("medium")(view)
        # A bot may make an ordinary bid unseen, but the prompt takes only a blind bid or a look.
        return {LOOK if view.hand is None and move not in view.blind_bids else move: None}
    # A review uses the same seed, so it agrees with the hint that was on offer.
    return dict(islice(bots.rate_moves(view, seed=view.step).items(), _MOST_MOVES_SHOWN))


def _ask(question: str) -> str:
    entry = input(question + " ").strip()
    if entry.lower() in ("quit", "q", "exit"):
        raise EOFError
    return entry


def _question(view: PlayerView) -> str:
    rules = view.rules
    if view.turn is None:
        return "Press Enter for the next deal."
    if view.hand is None:
        return f"{_blind_stakes(view)}Type {_blind_choices(view)}:"
    if view.phase is Phase.DRAWING:
        return "Keep it, or discard it and take the next (k or d):"
    if view.phase is Phase.BIDDING:
        choices = ["nil"] if any(map(rules.is_nil, view.legal_bids)) else []
        return f"Your bid ({' or '.join(choices + _as_ranges(_plain_bids(view)))}):"
    if view.phase is Phase.PASSING:
        team = rules.seats_of(rules.team_of(YOU))
        size = max(rules.pass_size(view.bids[seat]) for seat in team)
        return f"Pass a card to your partner ({len(view.passed) + 1} of {size}):"
    if view.can_claim:
        return "Your lead, or claim the rest:"
    return "Your card:" if view.trick else "Your lead:"


def _can_only_look(view: PlayerView) -> bool:
    """Tell whether the player is to bid with cards face down, but has no blind bid left."""
    return view.turn is not None and view.hand is None and not view.blind_bids


def _blind_numbers(view: PlayerView) -> list[int]:
    return [bid for bid in view.blind_bids if isinstance(bid, int)]


def _read_move(view: PlayerView, entry: str) -> Move:
    if view.phase is Phase.DRAWING and entry.lower() in _DRAW_KEYS:
        return _DRAW_KEYS[entry.lower()]
    blind = _BLIND_BID.fullmatch(entry)
    if blind and view.hand is not None:
        raise IllegalMoveError(Reason.ALREADY_LOOKED, "Your cards are face up: no bid is blind.")
    if blind and int(blind[1]) in view.blind_bids:
        return int(blind[1])
    try:
        move = int(blind[1]) if blind else spades.parse_move(entry, rules=view.rules)
    except ParseError as error:
        raise IllegalMoveError(Reason.MALFORMED, f"{error} Type help for more.") from None
    # The rules allow an ordinary bid unseen, but at this prompt it can only be a slip.
    if view.hand is None and isinstance(move, int):
        message = f"Your cards are face down: type {_blind_choices(view)}."
        raise IllegalMoveError(Reason.MUST_LOOK_FIRST, message)
    return move


def _plain_bids(view: PlayerView) -> list[int]:
    return [bid for bid in view.legal_bids if isinstance(bid, int) and not view.rules.is_nil(bid)]


def _as_ranges(numbers: Sequence[int], prefix: str = "") -> list[str]:
    """Name each unbroken run of these rising numbers, so 1, 2, 3, 5 gives "1 to 3" and "5"."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return [
        f"{prefix}{first}" if first == last else f"{prefix}{first} to {prefix}{last}"
        for first, last in zip(firsts, lasts, strict=True)
    ]


def _blind_stakes(view: PlayerView) -> str:
    rules, stakes = view.rules, ""
    if BLIND_NIL in view.legal_bids:
        stakes += f"Blind Nil wins or loses {rules.blind_nil_bonus}.\n"
    if _blind_numbers(view):
        who = "both partners bid blind" if rules.has_partners else "you bid it blind"
        stakes += f"A contract of {rules.blind_bid_min} or more scores double if {who}.\n"
    return stakes


def _blind_choices(view: PlayerView) -> str:
    blind_nil = ["blind nil"] if BLIND_NIL in view.legal_bids else []
    return ", or ".join(["look", *blind_nil, *_as_ranges(_blind_numbers(view), "blind ")])
