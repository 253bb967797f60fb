"""The hard bot: it tries each card on many possible deals, played out by the medium bot."""

from random import Random

import spades
from spades import GameState, Move, Phase, PlayerView
from spades.bots import _medium
from spades.bots._ranking import above, lowest, upward
from spades.bots._sampling import sample_state
from spades.bots._table import Table

_MARGIN = 1  # Sampling is noisy, so a card must beat the medium bot's by this many points.
_WIN_BONUS = 100


def choose(view: PlayerView, rng: Random, samples: int) -> Move:
    if view.phase is not Phase.PLAYING or view.seat is None or view.hand is None:
        return _medium.choose(view)
    table = Table(view)
    ranking, team = table.ranking, table.team[view.seat]
    hand, legal = ranking.mask(view.hand), ranking.mask(view.legal_cards)
    instinct = _medium.choose_card(table, view.seat, hand, legal)
    totals = dict.fromkeys(_distinct_cards(table, hand, legal, instinct), 0.0)
    totals[instinct] += _MARGIN * samples
    for _ in range(samples if len(totals) > 1 else 0):
        state = sample_state(view, rng)
        hands = [ranking.mask(cards) for cards in state.hands]
        for card in totals:
            totals[card] += _lead_of(team, _play_out(state, table.fork(), hands, card))
    return ranking.card[max(totals, key=totals.__getitem__)]


def _distinct_cards(table: Table, hand: int, legal: int, keep: int) -> list[int]:
    """One card from each run that no rival card divides, since they all play alike."""
    rivals = table.rivals(hand)
    runs: dict[tuple[int, int], int] = {}
    for card in [keep, *upward(legal)]:
        suit = table.ranking.suit[card]
        runs.setdefault((suit, lowest(above(card, rivals & suit))), card)
    return list(runs.values())


def _play_out(state: GameState, table: Table, hands: list[int], card: int) -> GameState:
    ranking = table.ranking
    while (seat := state.turn) is not None:
        if not card:
            legal = ranking.mask(spades.legal_moves(state))  # type: ignore[arg-type]
            card = _medium.choose_card(table, seat, hands[seat] & table.unplayed, legal)
        table.record(seat, card)
        state, card = spades.apply_play(state, ranking.card[card]), 0
    return state


def _lead_of(team: int, state: GameState) -> float:
    """How far a team is ahead of the others, counting bags at their share of the penalty."""
    rules = state.rules
    per_bag = rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0
    if state.winning_team is None:
        worth = [
            score - per_bag * bags for score, bags in zip(state.scores, state.bags, strict=True)
        ]
    else:
        worth = list(state.scores)
        worth[state.winning_team] += _WIN_BONUS
    return worth[team] - (sum(worth) - worth[team]) / (rules.teams - 1)
