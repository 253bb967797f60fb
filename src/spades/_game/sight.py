"""What one seat may see of a state. This is the only place that picks a view's cards."""

from typing import Any

from spades._game.auction import BIDDING, PLAYING
from spades._game.records import Phase
from spades._game.referee import moves_for
from spades._game.state import GameState, voids
from spades._rulebook.bidding import blind_bids


def seen_by(state: GameState, seat: int | None) -> dict[str, Any]:
    """The fields of a view. Those that are left out have their defaults, as for a spectator."""
    match, position = state._match, state._position
    rules, auction, hands = match.rules, match.auction, position.hands
    scores, bags, sets, set_streaks, _ = match.ledger.standing
    turn, deck = state.turn, hands.deck
    seen: dict[str, Any] = {
        "seat": seat,
        "rules": rules,
        "phase": match.phase,
        "turn": turn,
        "dealer": auction.dealer,
        "leader": state.leader,
        "hand_number": match.opening.hand_number,
        "step": state.step,
        "hand_sizes": tuple([position.hand(each).bit_count() for each in range(rules.players)]),
        "face_down": auction.face_down,
        "bids": auction.bids,
        "bid_unseen": auction.bid_unseen,
        "contracts": state.contracts,
        "pass_counts": auction.pass_counts(),
        "trick": state.trick,
        "tricks": state.tricks,
        "tricks_won": position.tricks_won(),
        "played": deck.cards_in(position.played()),
        "spades_broken": position.spades_broken(),
        "voids": voids(state),
        "scores": scores,
        "bags": bags,
        "sets": sets,
        "set_streaks": set_streaks,
        "rows": match.ledger.rows(),
        "winning_team": match.outcome.winning_team,
        "ending": match.outcome.ending,
    }
    if seat is None:
        return seen
    seen["legal_moves"], seen["discards"] = moves_for(state, seat), hands.discards[seat]
    if not auction.face_down[seat]:
        seen["hand"] = deck.cards_in(position.hand(seat))
    elif match.phase is BIDDING:
        unseen = auction.face_down, auction.bid_unseen
        seen["blind_bids"] = blind_bids(rules, seat, auction.bids, *unseen)
    if hands.passed is not None and (partner := rules._partners[seat]) is not None:
        seen["passed"], seen["received"] = hands.passed[seat], hands.passed[partner]
    if seat == turn and match.phase is PLAYING:
        seen["can_claim"] = position.can_claim()
    elif seat == turn and match.phase is Phase.DRAWING:
        seen["offered"] = hands.piles[seat][0]
    return seen
