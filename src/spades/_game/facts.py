"""The door by which loose facts become a state, unless they cannot all be true."""

from typing import NamedTuple

from spades._cards import Card
from spades._errors import IllegalMoveError, InvalidDealError
from spades._game.auction import PLAYING, Auction
from spades._game.hands import CardsBySeat, Hands
from spades._game.match import Opening
from spades._game.position import Position, position_at
from spades._game.state import GameState, opened
from spades._input import count_of
from spades._moves import Bid, tricks_bid
from spades._rulebook.bidding import (
    bid_refusal,
    bidding_order,
    bids_itself,
    is_thrown_in,
    known_to,
    may_bid_blind,
    open_bids,
)
from spades._rulebook.passing import passing_order
from spades._rulebook.play import cards_held, first_leader, lowest_club_leads
from spades._ruleset import RuleSet
from spades._scoresheet.ledger import Ledger


class Facts(NamedTuple):
    """Each has been read alone. None is a fact that was left out, and may follow from the rest."""

    hands: CardsBySeat
    piles: CardsBySeat
    discards: CardsBySeat
    face_down: tuple[bool, ...]
    bids: tuple[Bid | None, ...]
    bid_unseen: tuple[bool, ...]
    passed: CardsBySeat | None
    trick: tuple[Card, ...]
    tricks_won: tuple[int, ...] | None
    leader: int | None
    spades_broken: bool | None
    voids: tuple[int, ...]
    played: tuple[Card, ...] | None


def fault(name: str, message: str) -> InvalidDealError:
    return InvalidDealError(f"The position's {name} cannot be right. {message}")


def state_of(
    facts: Facts, ledger: Ledger, dealer: int, thrown_in: int, steps: tuple[int, int, int]
) -> GameState:
    # Each step may rely on the checks of those before it.
    rules, unbid = ledger.rules, bids_itself(ledger.rules, ledger.standing.hands_played + 1)
    order = () if unbid else bidding_order(rules, dealer)
    _check_places(facts)
    won = _tricks_won(rules, facts)
    in_play = any(won) or bool(facts.trick)
    _check_draw(rules, facts, dealer, in_play)
    _check_bid_order(rules, facts, order, in_play)
    passed = _passed(rules, facts, order, in_play)
    leader = _leader(rules, facts, dealer, won)
    held = _held(rules, facts, won, leader, passed if not in_play else None)
    hands = Hands(rules, held, facts.piles, facts.discards, passed)
    _check_bids(facts, hands, ledger.standing.scores, order, any(won))
    auction = Auction(hands, dealer, order, facts.bids, facts.face_down, facts.bid_unseen)
    position = _position(facts, hands, leader if auction.phase is PLAYING else dealer, won)
    for seat, suits in enumerate(facts.voids):
        if suits & held[seat] or (suits and not in_play):
            raise fault("voids", f"Seat {seat} cannot have shown that it lacks those suits.")
    voids = position.voids(position.trick, facts.voids)
    return opened(Opening(None, ledger, auction, position, thrown_in, steps, voids))


def _check_places(facts: Facts) -> None:
    places = {
        "hands": sum(facts.hands, ()),
        "piles": sum(facts.piles, ()),
        "discards": sum(facts.discards, ()),
        "trick": facts.trick,
        "played": facts.played or (),
    }
    cards = sum(places.values(), ())
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        names = " and ".join([name for name, each in places.items() if twice in each])
        raise fault(names, f"{twice} cannot be in two places.")
    if not places["hands"] and not places["piles"]:
        raise fault("hands", "No card is left in them: between hands, leave them out.")


def _tricks_won(rules: RuleSet, facts: Facts) -> tuple[int, ...]:
    won = facts.tricks_won or (0,) * rules.players
    gone = rules.players * rules.tricks_per_hand - len(sum(facts.hands, facts.trick))
    if any(won) or (gone >= rules.players and not any(facts.piles)):
        for name in "tricks_won", "leader", "spades_broken":
            if getattr(facts, name) is None:
                raise fault(name, "It is required, as the hands are past the first trick.")
    if sum(won) >= rules.tricks_per_hand:
        raise fault("tricks_won", f"A hand is over after {rules.tricks_per_hand} tricks.")
    if len(facts.trick) >= rules.players:
        raise fault("trick", "A finished trick belongs in tricks_won and played.")
    return won


def _check_draw(rules: RuleSet, facts: Facts, dealer: int, in_play: bool) -> None:
    if not rules._draws and (any(facts.piles) or any(facts.discards)):
        raise fault("piles" if any(facts.piles) else "discards", "These rules have no draw.")
    if any(facts.piles):
        first, second = len(facts.piles[1 - dealer]), len(facts.piles[dealer])
        if first % 2 or second - first not in (0, 2):
            raise fault("piles", "The seats take two cards each in turn, the dealer second.")
        if in_play or facts.bids != (None, None):
            raise fault("piles", "Nothing is bid or played until they are empty.")
    for seat, seen in enumerate(facts.discards):
        if seen and len(seen) > rules.tricks_per_hand - len(facts.piles[seat]) // 2:
            raise fault("discards", f"Seat {seat} has not drawn so many times.")


def _check_bid_order(rules: RuleSet, facts: Facts, order: tuple[int, ...], in_play: bool) -> None:
    made = rules.players - facts.bids.count(None)
    if made and not order:
        raise fault("bids", "The first hand bids itself, so each is None.")
    if None in [facts.bids[seat] for seat in order[:made]]:
        raise fault("bids", f"With this dealer the seats bid in the order {order}.")
    if in_play and made < len(order):
        raise fault("bids", "Every seat bids before a card is played.")
    if is_thrown_in(rules, facts.bids):
        raise fault("bids", f"Below {rules.min_table_bid} in all, the hand is thrown in.")


def _passed(
    rules: RuleSet, facts: Facts, order: tuple[int, ...], in_play: bool
) -> CardsBySeat | None:
    givers = [] if None in facts.bids else passing_order(rules, facts.bids, order)
    passed = facts.passed
    if passed is None:
        if givers and not in_play:
            raise fault("passed", "It is required, as a pass could still be due.")
        return None if givers else ()
    by_seat = [seat for seat, cards in enumerate(passed) for _ in cards]
    if by_seat != sorted(givers if in_play else givers[: len(by_seat)]):
        raise fault("passed", f"After these bids, the seats that give a card are {givers}.")
    for seat in set(by_seat):
        # The Nil bidder's cards may come back, and those that the partner gives stay.
        partner = rules._partners[seat] or 0
        returned = passed[partner] if rules.is_nil(facts.bids[seat]) else ()
        elsewhere = [hand for each, hand in enumerate(facts.hands) if each != partner]
        for card in passed[seat]:
            if card not in returned and any(card in hand for hand in elsewhere):
                raise fault("passed", f"{card} is not with the partner who was given it.")
    return passed


def _leader(rules: RuleSet, facts: Facts, dealer: int, won: tuple[int, ...]) -> int:
    if any(won):
        if not won[leader := facts.leader or 0]:
            raise fault("leader", f"Seat {leader} has won no trick, so it did not win the last.")
        return leader
    if lowest_club_leads(rules):  # Whoever holds it, or else the first seat that is a card short.
        club, sizes = rules.deck[0], [len(hand) for hand in facts.hands]
        leader = max(
            range(rules.players),
            key=lambda seat: (
                sizes[seat - 1] - sizes[seat] if facts.trick else club in facts.hands[seat]
            ),
        )
    else:
        leader = first_leader(rules, dealer, facts.bids, (0,) * rules.players)
    if facts.leader not in (None, leader):
        raise fault("leader", f"Seat {leader} leads the first trick.")
    return leader


def _held(
    rules: RuleSet, facts: Facts, won: tuple[int, ...], leader: int, passing: CardsBySeat | None
) -> tuple[int, ...]:
    """Each seat's cards, with its card on the table."""
    table = dict(zip(rules._twice_round[leader:], facts.trick, strict=False))
    counts, held = [len(cards) for cards in passing or [()] * rules.players], []
    for seat, hand in enumerate(facts.hands):
        size = (
            cards_held(rules, seat, sum(won), seat in table, counts) - len(facts.piles[seat]) // 2
        )
        if len(hand) != size:
            cards, others = count_of(len(hand), "card"), "tricks_won, leader and trick"
            if any(counts) or any(facts.piles):
                others = "the cards passed" if any(counts) else "the piles"
            raise fault("hands", f"Seat {seat} has {cards}, where {others} leave it {size}.")
        held.append(rules._deck.mask(hand) | (rules._deck.bit[table[seat]] if seat in table else 0))
    return tuple(held)


def _check_bids(
    facts: Facts, hands: Hands, scores: tuple[int, ...], order: tuple[int, ...], is_late: bool
) -> None:
    rules = hands.rules
    so_far: list[Bid | None] = [None] * rules.players
    for seat in order or range(rules.players):
        bid, unseen = facts.bids[seat], facts.bid_unseen[seat]
        if facts.face_down[seat] or unseen:
            name = "bid_unseen" if unseen else "face_down"
            if not order or not may_bid_blind(rules, scores, seat % rules.teams):
                raise fault(f"bids and {name}", f"Seat {seat} may not bid blind at this score.")
            if unseen == (bid is None) or unseen == facts.face_down[seat]:
                raise fault(name, f"Seat {seat} is face down only until it bids.")
        if bid is not None:
            seen = None if unseen else _spades_dealt(hands, seat, bid, is_late)
            known = known_to(rules, seat, so_far, seen)
            if bid not in open_bids(rules, *known):
                raise fault("bids", f"Seat {seat}: {bid_refusal(rules, bid, *known)}")
            so_far[seat] = bid


def _spades_dealt(hands: Hands, seat: int, bid: Bid, is_late: bool) -> int:
    """Where the cards no longer tell, a bid under Whiz or Mirror is believed."""
    deck, partner = hands.deck, hands.rules._partners[seat]
    if is_late or hands.passed is None or not hands.rules.bids_count_spades:
        return min(max(tricks_bid(bid), 0), hands.rules.tricks_per_hand)
    moved = (
        0 if partner is None else deck.mask(hands.passed[seat]) ^ deck.mask(hands.passed[partner])
    )
    return ((hands.held[seat] ^ moved) & deck.spades).bit_count()


def _position(facts: Facts, hands: Hands, leader: int, won: tuple[int, ...]) -> Position:
    deck, gone = hands.deck, len(won) * sum(won)
    whole_deck = len(won) == hands.rules._shares
    rest = deck.everything ^ sum(hands.held) if whole_deck else 0
    played = rest if facts.played is None else deck.mask(facts.played)
    if played.bit_count() > gone or played & rest != rest:
        raise fault("played", f"The finished tricks had {count_of(gone, 'card')}.")
    spade_gone = played & deck.spades != 0 or played.bit_count() < gone
    broken = bool(facts.spades_broken) and spade_gone
    position = position_at(hands, leader, played, won, broken)
    for card in facts.trick:
        try:
            position = position.after(deck.bit[card])
        except IllegalMoveError as error:
            raise fault("trick", f"Seat {position.turn} could not play {card}: {error}") from None
    if facts.spades_broken and not position.spades_broken():
        raise fault("spades_broken", "No spade has been played that could break them.")
    return position
