"""What views and saves ask of a state, beyond its public properties."""

from spades._cards import Card, Suit
from spades._game.state import GameState
from spades._scoresheet.scoreboard import ScoreRow


def hand_of(state: GameState, seat: int) -> tuple[Card, ...]:
    return state._position.lead.hands.deck.cards_in(state._position.hand(seat))


def hand_sizes(state: GameState) -> tuple[int, ...]:
    unplayed = state._position.unplayed()
    return tuple([(held & unplayed).bit_count() for held in state._position.lead.hands.held])


def cards_passed(state: GameState) -> list[tuple[Card, ...]]:
    """What each seat has given its partner in this hand."""
    given: list[tuple[Card, ...]] = [()] * state.rules.players
    for seat, card in state._match.auction.passes():
        given[seat] += (card,)
    return given


def voids(state: GameState) -> tuple[frozenset[Suit], ...]:
    lead = state._position.lead
    return tuple([lead.hands.deck.suit_sets[mask] for mask in lead.voids(state._position.trick)])


def score_rows(state: GameState) -> tuple[ScoreRow, ...]:
    return state._match.score.rows


def resigned_seat(state: GameState) -> int | None:
    return state._match.score.resigned
