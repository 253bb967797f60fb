"""Whether a view that was read from data agrees with itself."""

from collections.abc import Iterator
from math import inf

from spades._game.records import Phase
from spades._moves import DISCARD, KEEP, LOOK, Move
from spades._rulebook.bidding import (
    bidding_order,
    bids_itself,
    blind_bids,
    contract_of,
    known_to,
    open_bids,
)
from spades._rulebook.ending import UNDECIDED, Standing, outcome_at
from spades._rulebook.play import cards_held, playable_cards, winning_card
from spades._view.seen import Seen


def contradictions(view: Seen) -> Iterator[str]:
    """The keys that do not fit the rest. Each check may rely on those before it."""
    return (keys for keys, fits in _checks(view) if not fits)


def _checks(view: Seen) -> Iterator[tuple[str, bool]]:
    rules, phase, done, deck = view.rules, view.phase, sum(view.tricks_won), view.rules._deck
    is_over, is_early = phase is Phase.OVER, phase in (Phase.DRAWING, Phase.BIDDING, Phase.PASSING)
    yield "turn", (view.turn is None) == (is_over or phase is Phase.DEALING)
    yield "ending", is_over == (view.ending is not None) == (view.winning_team is not None)
    yield (
        "phase",
        not (is_early and (view.trick or done)) and (phase is not Phase.DRAWING or rules._draws),
    )
    yield "leader", (view.leader is not None) == (phase is Phase.PLAYING or bool(view.trick))
    yield "trick", len(view.trick) < rules.players and not (view.trick and phase is Phase.DEALING)
    yield "bags", min(view.bags) >= 0 and max(view.bags) < (rules.bag_limit or inf)
    # Who fell short in the first hand is not on show, and may have kept the match going.
    standing = Standing(view.scores, view.bags, view.sets, view.set_streaks, 0)
    goes_on = rules.first_hand_min_tricks > 0 or outcome_at(rules, standing) is UNDECIDED
    yield "scores and sets", is_over or goes_on
    yield "tricks_won", done + (phase is Phase.PLAYING) <= rules.tricks_per_hand

    winners, recorded = [trick.winner for trick in view.tricks], set()
    for trick in view.tricks:
        recorded |= set(trick.cards)
        best = winning_card(deck, deck.suit_led(trick.cards), deck.mask(set(trick.cards)))
        yield "tricks", (trick.winner, deck.card[best]) in trick.plays
    yield "tricks_won", all(winners.count(seat) <= won for seat, won in enumerate(view.tricks_won))
    yield "played", len(recorded) == rules.players * len(winners) and recorded <= set(view.played)
    cards = [*view.played, *view.trick, *view.discards, *(view.hand or ()), view.offered]
    yield "cards", len(set(cards)) == len(cards) and len(view.played) <= rules.players * done
    yield "hand_sizes", _sizes_fit(view)
    hidden = view.seat is None or view.face_down[view.seat]
    size = None if view.hand is None else len(view.hand)
    yield "hand", size == (None if hidden else view.hand_sizes[view.seat or 0])
    yield "discards", len(view.discards) <= rules._draws * rules.tricks_per_hand
    lacks = view.voids[view.seat or 0]
    yield "voids", not any(deck.suit[card] in lacks for card in view.hand or ())
    spade_gone = deck.mask([*view.played, *view.trick]) & deck.spades
    unknown_gone = len(view.played) < rules.players * done
    yield "spades_broken", bool(spade_gone) or unknown_gone or not view.spades_broken
    yield (
        "offered",
        (view.offered is not None) == (phase is Phase.DRAWING and view.seat == view.turn),
    )

    order = () if bids_itself(rules, view.hand_number) else bidding_order(rules, view.dealer)
    waiting = [seat for seat in order if view.bids[seat] is None]
    yield "bids", waiting == list(order[rules.players - view.bids.count(None) :])
    if phase is Phase.BIDDING:
        yield "turn", [view.turn] == waiting[:1]
    elif phase in (Phase.PASSING, Phase.PLAYING):
        yield "bids", not waiting
    if phase is Phase.PLAYING:
        yield "turn", view.turn == ((view.leader or 0) + len(view.trick)) % rules.players
    contracts = [contract_of(view.bids[team :: rules.teams]) for team in range(rules.teams)]
    yield "contracts", list(view.contracts) == contracts
    yield "legal_moves", view.legal_moves == _moves(view)
    yield "can_claim", not view.can_claim or bool(view.legal_cards and done and not view.trick)
    unseen = view.bids, view.face_down, view.bid_unseen
    yield (
        "blind_bids",
        not view.blind_bids or view.blind_bids == blind_bids(rules, view.seat or 0, *unseen),
    )


def _sizes_fit(view: Seen) -> bool:
    rules, sizes, done = view.rules, view.hand_sizes, sum(view.tricks_won)
    undealt = view.turn is None and not any(sizes) and not done and not view.trick
    if undealt or (
        rules._draws and view.phase in (Phase.DRAWING, Phase.OVER) and not view.trick and not done
    ):
        return max(sizes) - min(sizes) <= 1 and max(sizes) <= rules.tricks_per_hand
    on_table = dict(view.plays)
    return all(
        size == cards_held(rules, seat, done, seat in on_table, view.pass_counts)
        for seat, size in enumerate(sizes)
    )


def _moves(view: Seen) -> tuple[Move, ...]:
    rules, seat, deck = view.rules, view.seat, view.rules._deck
    if seat is None or seat != view.turn:
        may_look = seat is not None and view.phase is Phase.BIDDING and view.face_down[seat]
        return (LOOK,) if may_look else ()
    hand = deck.mask(view.hand or ())
    if view.phase is Phase.BIDDING:
        seen = None if view.hand is None else (hand & deck.spades).bit_count()
        return open_bids(rules, *known_to(rules, seat, view.bids, seen))
    if view.phase is Phase.PLAYING:
        led, first_trick = deck.suit_led(view.trick), not any(view.tricks_won)
        hand = playable_cards(rules, hand, led, view.spades_broken, first_trick)
    return (KEEP, DISCARD) if view.phase is Phase.DRAWING else deck.cards_in(hand)
