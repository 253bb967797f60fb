"""What one seat may see of a state. This is the only place that picks the cards of a view.

Programs make a view at every move, and often one for each seat, so little is worked out twice. The
fields that everyone may see fall into three groups, by how often they change: with the hand, with
the trick and with the card. Each hand's context keeps those of the state that was last viewed.
"""

from typing import Any, TypeAlias, final

from spades._game.before_play import BIDDING, DRAWING, PLAYING
from spades._game.card_play import CardPlay
from spades._game.referee import can_claim, moves_for
from spades._game.state import GameState, PastTrick, voids, voids_at_lead
from spades._rulebook.bidding import blind_bids
from spades._ruleset.ruleset import read_seat

ViewFields: TypeAlias = dict[str, Any]


@final
class _Shown:
    """This holds one state's public fields: those at its trick's lead, and the changes since."""

    def __init__(
        self, past: PastTrick | None, at_lead: ViewFields, play: CardPlay, changes: ViewFields
    ) -> None:
        self.past = past
        self.at_lead = at_lead
        self.play = play
        self.changes = changes


def visible_to(state: GameState, given_seat: object) -> ViewFields:
    """Make a new dict of every field of a seat's view, or of a spectator's if the seat is None."""
    shown = _public_fields(state)
    fields = shown.at_lead.copy()
    fields.update(shown.changes)
    if given_seat is None:
        return fields
    context, play = state._context, state._play
    rules, before_play, hands = context.rules, context.before_play, play.hands
    seat = fields["seat"] = read_seat(rules, given_seat)
    if not before_play.face_down[seat]:
        fields["hand"] = hands.deck.cards_in(play.hand(seat))
    elif context.phase is BIDDING:
        unseen = before_play.face_down, before_play.bid_unseen
        fields["blind_bids"] = blind_bids(rules, seat, before_play.bids, *unseen)
    fields["legal_moves"], fields["discards"] = moves_for(state, seat), hands.discards[seat]
    if hands.passed is not None and (partner := rules._partners[seat]) is not None:
        fields["passed"], fields["received"] = hands.passed[seat], hands.passed[partner]
    if context.phase is PLAYING and seat == play.turn and not play.trick:
        fields["can_claim"] = can_claim(state)
    elif context.phase is DRAWING and seat == before_play.turn:
        fields["offered"] = hands.piles[seat][0]
    return fields


def _public_fields(state: GameState) -> _Shown:
    context, play, past = state._context, state._play, state._past
    last: _Shown | None = context.last_shown
    if last is None:
        at_lead = _at_lead(state, _of_the_hand(state))
    elif last.play is play:
        return last
    else:
        at_lead = last.at_lead if last.past is past else _at_lead(state, last.at_lead.copy())
    shown = _Shown(past, at_lead, play, _changes_since_lead(state, at_lead))
    # Nothing is kept for a finished hand, since that would live as long as the match.
    if state.turn is not None:
        context.last_shown = shown
    return shown


def _of_the_hand(state: GameState) -> ViewFields:
    """Give the fields that no card changes, and a seat's own fields as a spectator has them."""
    context, before_play = state._context, state._context.before_play
    scores, bags, sets, set_streaks, _ = context.ledger.standing
    return {
        "rules": context.rules,
        "phase": context.phase,
        "turn": None,
        "dealer": before_play.dealer,
        "hand_number": context.opening.hand_number,
        "face_down": before_play.face_down,
        "bids": before_play.bids,
        "bid_unseen": before_play.bid_unseen,
        "contracts": state.contracts,
        "pass_counts": before_play.pass_counts(),
        "scores": scores,
        "bags": bags,
        "sets": sets,
        "set_streaks": set_streaks,
        "rows": context.ledger.rows(),
        "winning_team": context.outcome.winning_team,
        "ending": context.outcome.ending,
        "seat": None,
        "hand": None,
        "offered": None,
        "discards": (),
        "legal_moves": (),
        "blind_bids": (),
        "can_claim": False,
        "passed": (),
        "received": (),
    }


def _at_lead(state: GameState, fields: ViewFields) -> ViewFields:
    """Fill in the fields as they were when this trick was led."""
    play, deck = state._play, state._play.hands.deck
    won, on_table = play.tricks_won(), play.trick.bit_count()
    done = sum(won)
    if done:  # Once a trick is over, every seat holds as many cards.
        fields["hand_sizes"] = (state.rules.tricks_per_hand - done,) * len(won)
    else:
        fields["hand_sizes"] = state._context.before_play.hand_sizes()
    fields["step"] = state.step - on_table
    fields["leader"], fields["trick"] = state.leader, ()
    fields["tricks"], fields["tricks_won"] = state.tricks, won
    fields["played"], fields["spades_broken"] = deck.cards_in(play.played()), play.broken
    fields["voids"] = tuple([deck.suit_sets[mask] for mask in voids_at_lead(state)])
    return fields


def _changes_since_lead(state: GameState, at_lead: ViewFields) -> ViewFields:
    """Give the fields that the cards on the table have changed."""
    play = state._play
    changes: ViewFields = {"turn": state.turn}
    if play.trick:
        trick, sizes = [], list(at_lead["hand_sizes"])
        for seat, card in play.plays(play.trick):
            trick.append(card)
            sizes[seat] -= 1
        changes["trick"], changes["hand_sizes"] = tuple(trick), tuple(sizes)
        changes["step"] = at_lead["step"] + len(trick)
    # Only a spade, or a card that does not follow, can break spades or show a void.
    if play.trick & ~play.led or play.trick & play.hands.deck.spades:
        changes["spades_broken"], changes["voids"] = play.spades_broken(), voids(state)
    return changes
