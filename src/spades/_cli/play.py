"""``spades play``."""

import os
import shlex
import subprocess
from argparse import Namespace

import spades
from spades import BLIND_NIL, LOOK, GameState, IllegalMoveError, Phase, Reason, SpadesError, bots
from spades._cli.rules import chosen_rules
from spades._cli.saving import Keeper
from spades._cli.screen import YOU, Screen
from spades._cli.streams import printable


class _Match:
    def __init__(self, args: Namespace) -> None:
        self.bot = bots.make(args.level, args.seed)
        self.seed: str | None = args.seed
        self.level: str = args.level.strip().lower()
        self.keeper = Keeper(args.save)
        self.state = _opening_state(args, self.keeper)
        self.screen = Screen(self.state.rules)
        self.has_moved = False

    def play(self) -> None:
        self.screen.welcome(self.level, resumed=self.state.step > 0)
        while self.state.phase is not Phase.OVER:
            before = self.state
            self.state = self._next_state()
            if self.keeper.file is not None or self.has_moved:
                self.screen.warning(self.keeper.keep(self.state))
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
                self.screen.help()
            elif entry:
                try:
                    state = _apply_entry(state, entry)
                except IllegalMoveError as error:
                    self.screen.warning(str(error))
                else:
                    self.has_moved = True
                    return state

    def _ask(self, question: str) -> str:
        entry = input(question + " ").strip()
        if entry.lower() in ("quit", "q", "exit"):
            raise EOFError
        return entry

    def leave(self) -> None:
        keeper = self.keeper
        if keeper.file is None:
            return
        self.screen.warning(keeper.keep(self.state))
        if keeper.failure:
            raise SpadesError(f"The latest moves are not saved. {keeper.failure}")
        options = {"--level": self.level, "--save": keeper.file.name, "--seed": self.seed}
        if keeper.file.changed_elsewhere():
            print("Something else has changed the save, so it is left as it is. To open it:")
        else:
            print("The match is saved. To go on:")
        print(" ", printable(_command(options)))


def run(args: Namespace) -> None:
    match = _Match(args)
    try:
        match.play()
    except (EOFError, KeyboardInterrupt):
        print()
        match.leave()
    else:
        match.keeper.finish()


def _command(options: dict[str, str | None]) -> str:
    words = ["spades", "play"]
    for option, value in options.items():
        if value is not None:
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _apply_entry(state: GameState, entry: str) -> GameState:
    after = spades.apply_move(state, entry, seat=YOU)
    # The rules allow an ordinary bid unseen, but at this prompt it can only be a slip.
    if state.face_down[YOU] and isinstance(after.bids[YOU], int):
        raise IllegalMoveError(
            Reason.MUST_LOOK_FIRST, "Look at your cards first, or bid Blind Nil."
        )
    return after


def _opening_state(args: Namespace, keeper: Keeper) -> GameState:
    state = keeper.saved or spades.new_game(chosen_rules(args))
    if (args.rules or args.set) and chosen_rules(args) != state.rules:
        raise SpadesError(
            f"The match in {args.save} has other rules: leave out --rules and --set to "
            "resume it, or save to another file."
        )
    if args.save is not None and state.phase is not Phase.OVER:
        keeper.insist(state)
    return state
