"""The two environments. Each puts one library's interface on the same episode."""

import reprlib
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias, get_args

import gymnasium
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

import spades
from spades import GameState, Phase, RuleSet, SpadesError, bots
from spades._input import integer
from spades.envs._encoder import Encoder, Mask, Observation

Rules: TypeAlias = RuleSet | str | Mapping[str, object]
"""Rules are given as a rule set, a preset's name, or a dict for ``RuleSet.from_dict``."""
_Reward: TypeAlias = Literal["points", "win"]
_Illegal: TypeAlias = Literal["warn", "raise"]

_RENDER_MODES = "ansi", "human"
_POINTS_PER_REWARD = 100


def rule_set_for(rules: Rules) -> RuleSet:
    if isinstance(rules, RuleSet):
        return rules
    return RuleSet.named(rules) if isinstance(rules, str) else RuleSet.from_dict(rules)


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        allowed = " or ".join(map(repr, choices))
        raise SpadesError(f"Give {allowed} for {name}, not {reprlib.repr(value)}.")


class _Episode:
    """An episode is a match that deals for itself, and pays the seats as each hand ends.

    Attributes:
        encoder: An encoder of its own, since an encoder keeps its work on the latest trick.
        game: The match so far. While the episode goes on, some seat is always on turn.
        seed: The seed of this episode's deals.
    """

    def __init__(self, rules: Rules, reward: _Reward, hand_limit: int) -> None:
        _check_choice("reward", reward, get_args(_Reward))
        if (integer(hand_limit) or 0) < 1:
            given = reprlib.repr(hand_limit)
            raise SpadesError(f"The hand_limit must be a whole number of at least 1, not {given}.")
        self.rules = rule_set_for(rules)
        self.encoder = Encoder(self.rules)
        self.game = spades.new_game(self.rules)
        self.seed = 0
        self._reward = reward
        self._hand_limit = hand_limit
        self._deals = 0

    def restart(self, rng: np.random.Generator, options: Mapping[str, Any] | None) -> None:
        if not isinstance(options, Mapping | None):
            raise SpadesError("The options must be a dict, such as {'state': state}.")
        state = (options or {}).get("state")
        seed, dealer = int(rng.integers(2**63)), int(rng.integers(self.rules.players))
        if state is None:
            state = spades.new_game(self.rules, dealer=dealer)
        elif not isinstance(state, GameState):
            raise SpadesError(f"The state must be a GameState, not a {type(state).__name__}.")
        elif state.rules != self.rules:
            raise SpadesError("The state has other rules: make an environment with state.rules.")
        elif state.phase is Phase.OVER:
            raise SpadesError("The state's match is over: start from an unfinished one.")
        self.game = spades.deal(state, seed=seed) if state.phase is Phase.DEALING else state
        self.seed, self._deals = seed, 1

    def play(self, move: object, seat: int) -> list[float] | None:
        """Make a move. If it ends a hand, deal any next one, and give each seat's reward."""
        before = self.game
        self.game = after = spades.apply_move(before, move, seat=seat)
        if after.turn is not None:
            return None
        if after.phase is Phase.DEALING and self._deals < self._hand_limit:
            self.game = spades.deal(after, seed=self.seed)
            self._deals += 1
        rewards = self._team_rewards(before, after)
        return [rewards[self.rules.team_of(each)] for each in range(self.rules.players)]

    def _team_rewards(self, before: GameState, after: GameState) -> list[float]:
        teams = range(self.rules.teams)
        if self._reward == "win":
            winner = after.winning_team
            return [0.0 if winner is None else 1.0 if team == winner else -1.0 for team in teams]
        points = [after.scores[team] - before.scores[team] for team in teams]
        leads = [own - (sum(points) - own) / (len(teams) - 1) for own in points]
        return [lead / _POINTS_PER_REWARD for lead in leads]

    def ended(self) -> tuple[bool, bool]:
        """Say whether the episode is terminated, and whether it is truncated."""
        return self.game.phase is Phase.OVER, self.game.phase is Phase.DEALING

    def observe(self, seat: int) -> tuple[Observation, Mask]:
        view = spades.view(self.game, seat)
        # The rules let a face-down seat look out of turn, but here only the seat on turn acts.
        legal_moves = view.legal_moves if view.turn == seat else ()
        return self.encoder.encode(view, seat), self.encoder.mask(legal_moves)

    def render(self, mode: str | None, seat: int) -> str | None:
        _check_choice("render_mode", mode, _RENDER_MODES)
        text = str(spades.view(self.game, seat))
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None


def _observation_space(episode: _Episode) -> spaces.Space[Any]:
    return spaces.Box(-1, 1, (episode.encoder.size,), np.float32)


def _not_running() -> SpadesError:
    return SpadesError("No episode is in progress: call reset first.")


class TableEnv(AECEnv):  # type: ignore[misc]
    """This is the PettingZoo environment, in which an agent sits in every seat.

    The agents are ``player_0`` and on, and an observation is a dict with the keys
    ``"observation"`` and ``"action_mask"``. An episode is a match.

    Args:
        rules: A rule set, a preset's name or a dict.
        reward: With ``"points"``, each hand pays a seat its team's points less the mean of the
            other teams', over 100. With ``"win"``, the end of the match pays 1 or -1.
        hand_limit: The episode is truncated after this many deals, those thrown in included.
        render_mode: With ``"ansi"``, :meth:`render` gives the selected agent's view as text.
            With ``"human"``, each reset and move prints it.
    """

    metadata = {  # noqa: RUF012
        "name": "spades_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules = spades.ZIPI_CLASSIC,
        *,
        reward: _Reward = "points",
        hand_limit: int = 100,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._episode = _Episode(rules, reward, hand_limit)
        self._rng = np.random.default_rng()
        self._seats = {f"player_{seat}": seat for seat in range(self._episode.rules.players)}
        self.render_mode = render_mode
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        actions = len(self._episode.encoder.moves)
        # Each agent has spaces of its own, because a space holds the generator for its samples.
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_observation_space(self._episode),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }

    @property
    def game(self) -> GameState:
        """This is the match so far. It holds every hand, so an agent must not read it."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a new match, or the unfinished one in ``options["state"]``.

        A seed fixes the first dealer and the deals, here and in later resets that have none.
        """
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._episode.restart(self._rng, options)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select_agent()

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        """Give each agent as it is selected, until they have all left."""
        if not hasattr(self, "rewards"):  # Before any reset, the loop would end without a word.
            raise _not_running()
        return super().agent_iter(max_iter)  # type: ignore[no-any-return]

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Give the selected agent's observation, reward, termination, truncation and info."""
        if not self.agents:
            raise _not_running()
        return super().last(observe)  # type: ignore[no-any-return]

    def observe(self, agent: str) -> dict[str, Any]:
        """Give an agent's observation and its mask, which is all 0 unless it is on turn."""
        observation, mask = self._episode.observe(self._seats[agent])
        return {"observation": observation, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Make the selected agent's move, or take ``None`` from it once the episode has ended.

        An illegal action raises :class:`~spades.IllegalMoveError` and changes nothing.
        """
        episode, agent = self._episode, self.agent_selection
        if not self.agents:
            raise _not_running()
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        rewards = episode.play(episode.encoder.move(action), self._seats[agent])
        self._cumulative_rewards[agent] = 0.0
        if rewards is None:
            self.rewards = dict.fromkeys(self.agents, 0.0)
        else:
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self._accumulate_rewards()
            terminated, truncated = episode.ended()
            self.terminations = dict.fromkeys(self.agents, terminated)
            self.truncations = dict.fromkeys(self.agents, truncated)
        self._select_agent()

    def _select_agent(self) -> None:
        """Select the seat on turn. At the end there is none, and the agents leave from seat 0."""
        self.agent_selection = self.possible_agents[self._episode.game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Give or print the selected agent's view as text, as ``render_mode`` says."""
        return self._episode.render(self.render_mode, self._seats[self.agent_selection])

    def close(self) -> None:
        """Do nothing. PettingZoo asks for this method wherever there is a ``render``."""


class SeatEnv(gymnasium.Env[Observation, SupportsIndex]):
    """This is the Gymnasium environment, in which an agent sits in one seat and bots in the rest.

    ``gymnasium.make("spades.envs:Spades-v0", ...)`` makes one. The mask is in
    ``info["action_mask"]``. The arguments that are not listed here are as for :class:`TableEnv`.

    Args:
        seat: The agent's seat.
        partner: A bot or a level's name, by default ``"medium"``. It is refused at a table
            without partners.
        opponents: A bot or a level's name, for all the other seats.
        illegal: With ``"warn"``, an illegal action warns, a random legal move is made in its
            place, and ``info["illegal"]`` has the refusal as a dict. With ``"raise"``, it raises
            :class:`~spades.IllegalMoveError` and changes nothing.
    """

    metadata = {"render_modes": list(_RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules = spades.ZIPI_CLASSIC,
        *,
        seat: int = 0,
        partner: bots.Bot | str | None = None,
        opponents: bots.Bot | str = "medium",
        reward: _Reward = "points",
        hand_limit: int = 100,
        illegal: _Illegal = "warn",
        render_mode: str | None = None,
    ) -> None:
        _check_choice("illegal", illegal, get_args(_Illegal))
        self._episode = _Episode(rules, reward, hand_limit)
        rules = self._episode.rules
        partner_seat = rules.partner_of(seat)
        self._seat, self._illegal = int(seat), illegal
        self._players = [opponents] * rules.players
        self._players[seat] = "random"  # This bot moves for the agent after an illegal action.
        if partner is not None and partner_seat is None:
            raise SpadesError("These rules have no partners: leave partner out.")
        if partner_seat is not None:
            self._players[partner_seat] = "medium" if partner is None else partner
        self._bots = self._make_bots()  # A wrong name is refused now, and not at the first reset.
        self._unpaid = 0.0
        self._is_running = False
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(self._episode.encoder.moves))
        self.observation_space = _observation_space(self._episode)

    @property
    def game(self) -> GameState:
        """This is the match so far. It holds every hand, so an agent must not read it."""
        return self._episode.game

    def action_masks(self) -> Mask:
        """Give the present mask. sb3-contrib's ``MaskablePPO`` asks for it by this name."""
        legal_moves = spades.legal_moves(self.game, seat=self._seat)
        return self._episode.encoder.mask(legal_moves)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a new match, or the unfinished one in ``options["state"]``, up to the seat's turn.

        A seed fixes the first dealer, the deals and the bots given by name, here and in later
        resets that have none.
        """
        super().reset(seed=seed)
        self._episode.restart(self.np_random, options)
        self._bots, self._unpaid, self._is_running = self._make_bots(), 0.0, True
        observation, mask = self._play_to_turn()
        return observation, {"action_mask": mask}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make the seat's move, and then the bots' moves until its next turn or the end."""
        if not self._is_running:
            raise _not_running()
        move, info = self._episode.encoder.move(action), dict[str, Any]()
        # From a given state, the bots may have ended the episode before the seat's first turn.
        if self.game.turn == self._seat:
            try:
                self._play(move, self._seat)
            except spades.IllegalMoveError as refusal:
                if self._illegal == "raise":
                    raise
                # The text never varies, so that Python shows it once and not at every step.
                message = "A random move replaced an illegal action. Use info['action_mask']."
                warnings.warn(message, stacklevel=1)
                info["illegal"] = refusal.to_dict()
                self._play_bot(self._seat)
        observation, info["action_mask"] = self._play_to_turn()
        terminated, truncated = self._episode.ended()
        reward, self._unpaid, self._is_running = self._unpaid, 0.0, not (terminated or truncated)
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        """Give or print the seat's view as text, as ``render_mode`` says."""
        return self._episode.render(self.render_mode, self._seat)

    def _make_bots(self) -> list[bots.Bot]:
        return [
            player if callable(player) else bots.make(player, f"{self._episode.seed}:{seat}")
            for seat, player in enumerate(self._players)
        ]

    def _play_to_turn(self) -> tuple[Observation, Mask]:
        while (turn := self._episode.game.turn) is not None and turn != self._seat:
            self._play_bot(turn)
        if self.render_mode == "human":
            self.render()
        return self._episode.observe(self._seat)

    def _play_bot(self, seat: int) -> None:
        self._play(self._bots[seat](spades.view(self._episode.game, seat)), seat)

    def _play(self, move: object, seat: int) -> None:
        if rewards := self._episode.play(move, seat):
            self._unpaid += rewards[self._seat]
