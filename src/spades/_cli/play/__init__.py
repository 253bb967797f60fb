"""``spades play``."""

import os
import shlex
import subprocess
from argparse import Namespace

import spades
from spades import LOOK, GameState, IllegalMoveError, Phase, SpadesError, bots, events
from spades._cli.play import advice, prompts
from spades._cli.play.saving import Keeper
from spades._cli.play.screen import YOU, Screen
from spades._cli.rules import chosen_rules
from spades._cli.streams import printable


def run(args: Namespace) -> None:
    match = _Match(args)
    try:
        match.play()
    except (EOFError, KeyboardInterrupt):
        print()
        match.leave()
    else:
        match.keeper.finish()


class _Match:
    def __init__(self, args: Namespace) -> None:
        self.bot = bots.make(args.level, args.seed)
        self.level: str = args.level.strip().lower()
        self.seed: str | None = args.seed
        self.keeper = Keeper(args.save)
        self.state = _opening_state(args, self.keeper)
        self.screen = Screen(self.state.rules)

    def play(self) -> None:
        if self.state.phase is Phase.OVER:
            self._narrate(self.state.step - 1)
        else:
            self.screen.welcome(
                self.level, resumed=self.state.step > 0 or self.state.turn is not None
            )
        while self.state.phase is not Phase.OVER:
            state, seat = self.state, self.state.turn
            if state.step == 0 and seat is None:
                self._advance(spades.deal(state, seed=self.seed))
            elif seat is not None and seat != YOU:
                self._advance(
                    spades.apply_move(state, self.bot(spades.view(state, seat)), seat=seat)
                )
            elif prompts.can_only_look(spades.view(state, YOU)):
                self._advance(spades.apply_move(state, LOOK, seat=YOU))
            else:
                self._your_turn()
        self.screen.standing(spades.view(self.state, YOU))

    def leave(self) -> None:
        keeper = self.keeper
        if keeper.file is None:
            return
        self._save()
        if keeper.failure:
            raise SpadesError(f"The latest moves are not saved. {keeper.failure}")
        if keeper.file.changed_elsewhere():
            print("Something else has changed the save, so it is left as it is. To open it:")
        else:
            print("The match is saved. To go on:")
        options = {"--level": self.level, "--save": keeper.file.name, "--seed": self.seed}
        print(" ", printable(_command(options)))

    def _advance(self, state: GameState) -> None:
        step, self.state = self.state.step, state
        self._save()
        self._narrate(step)

    def _narrate(self, step: int) -> None:
        self.screen.narrate(events.since(self.state, step, seat=YOU))

    def _save(self) -> None:
        self.screen.warning(self.keeper.keep(self.state))

    def _your_turn(self) -> None:
        """Ask until an entry changes the match."""
        state, view = self.state, spades.view(self.state, YOU)
        if view.turn is not None:
            self.screen.table(view)
        while self.state is state:
            try:
                self._obey(_ask(prompts.question(view)))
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
                if rows := view.rows:
                    number = rows[-1].hand_number
                    self.screen.review(number, advice.costliest_moves(state, YOU, number))
                else:
                    self.screen.warning("No hand has been finished yet.")
            case "undo":
                self.state = spades.undo(state, seat=YOU)
                self._save()
                self.screen.say("Your last move is taken back.")
            case "resign":
                if _ask("Give up the match? Type yes or no:").lower() in ("y", "yes"):
                    self._advance(spades.resign(state, seat=YOU))
            case "":
                if view.turn is None:
                    self._advance(spades.deal(state, seed=self.seed))
            case _ if view.turn is None:
                self.screen.warning("No hand is in play.")
            case "hint" | "h" | "?":
                self.screen.hint(view, advice.best_moves(view))
            case word:
                if word == "claim":
                    after = spades.claim(state, seat=YOU)
                else:
                    after = spades.apply_move(state, prompts.read_move(view, entry), seat=YOU)
                self.keeper.begin()
                self._advance(after)


def _ask(question: str) -> str:
    entry = input(question + " ").strip()
    if entry.lower() in ("quit", "q", "exit"):
        raise EOFError
    return entry


def _opening_state(args: Namespace, keeper: Keeper) -> GameState:
    state = keeper.saved or spades.new_game(chosen_rules(args))
    if (args.rules or args.set) and chosen_rules(args) != state.rules:
        raise SpadesError(
            f"The match in {args.save} has other rules: leave out --rules and --set to "
            "resume it, or save to another file."
        )
    if state.phase is not Phase.OVER:
        keeper.insist(state)
    return state


def _command(options: dict[str, str | None]) -> str:
    words = ["spades", "play"]
    for option, value in options.items():
        if value is not None:
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
