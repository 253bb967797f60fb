"""``spades play``."""

import os
import shlex
from argparse import Namespace
from itertools import count

import spades
from spades import BLIND_NIL, LOOK, GameState, IllegalMoveError, Phase, Reason, SpadesError, bots
from spades._cli.files import printable, read_save, write_save
from spades._cli.rules import chosen_rules
from spades._cli.screen import YOU, Screen


class _Match:
    def __init__(self, args: Namespace) -> None:
        self.bot = bots.make(args.level, args.seed)
        self.seed: str | None = args.seed
        self.path: str | None = args.save
        self.state = _opening_state(args)
        self.screen = Screen(self.state.rules)

    def play(self) -> None:
        self.screen.welcome()
        while self.state.phase is not Phase.OVER:
            before = self.state
            self.state = self._next_state()
            if self.path is not None:
                write_save(self.path, self.state)
            self.screen.report(spades.view(before, YOU), spades.view(self.state, YOU))
            if self.state.phase is Phase.DEALING:
                self._ask("Press Enter for the next hand.")
        self.screen.result(spades.view(self.state, YOU))

    def _next_state(self) -> GameState:
        state, seat = self.state, self.state.turn
        if seat is None:
            return spades.deal(state, seed=self.seed)
        if seat != YOU:
            return spades.apply_move(state, self.bot(spades.view(state, seat)), seat=seat)
        view = spades.view(state, YOU)
        if view.legal_moves[0] is LOOK and BLIND_NIL not in view.legal_moves:
            return spades.apply_bid(state, LOOK)
        self.screen.table(view)
        while True:
            entry = self._ask(self.screen.question(view))
            if entry.lower() in ("hint", "h", "?"):
                self.screen.hint(bots.make("medium")(view))
            elif entry.lower() == "help":
                self.screen.welcome()
            elif entry:
                try:
                    state = _apply_entry(state, entry)
                except IllegalMoveError as error:
                    self.screen.refusal(error)
                else:
                    self.path = self.path or _unused_name()
                    return state

    def _ask(self, question: str) -> str:
        entry = input(question + " ").strip()
        if entry.lower() in ("quit", "q", "exit"):
            raise EOFError
        return entry


def run(args: Namespace) -> None:
    match = _Match(args)
    try:
        match.play()
    except (EOFError, KeyboardInterrupt):
        print()
        if match.path is not None:
            write_save(match.path, match.state)
            again = ["spades", "play", "--level", args.level, "--save", match.path]
            again += [] if args.seed is None else ["--seed", args.seed]
            print(f"The match is saved. To go on:\n  {printable(shlex.join(again))}")
    else:
        if args.save is None and match.path is not None:
            os.remove(match.path)  # Nobody asked for this save, and there is nothing to resume.


def _apply_entry(state: GameState, entry: str) -> GameState:
    after = spades.apply_move(state, entry, seat=YOU)
    # The rules allow an ordinary bid unseen, but at this prompt it can only be a slip.
    if state.face_down[YOU] and isinstance(after.bids[YOU], int):
        raise IllegalMoveError(
            Reason.MUST_LOOK_FIRST, "Look at your cards first, or bid Blind Nil."
        )
    return after


def _opening_state(args: Namespace) -> GameState:
    if args.save is None or not os.path.exists(args.save):
        return spades.new_game(chosen_rules(args))
    state = read_save(os.path.abspath(args.save))
    if (args.rules or args.set) and chosen_rules(args) != state.rules:
        raise SpadesError(
            f"The match in {args.save} has other rules: leave out --rules and --set to "
            "resume it, or save to another file."
        )
    return state


def _unused_name() -> str:
    return next(name for n in count(1) if not os.path.lexists(name := f"spades-game-{n}.json"))
