"""Where a match stands, as loose facts: reading them from anyone, and writing them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Annotated, Any, NamedTuple, Never, TypeVar, cast

from typing_extensions import TypedDict

from spades._cards import Card, Cards, CardText, Suit
from spades._errors import IllegalMoveError, InvalidDealError, SpadesError
from spades._game.auction import PLAYING, Auction
from spades._game.card_play import CardPlay, CardsBySeat, Hands, card_play_at
from spades._game.match import Opening
from spades._game.records import Phase
from spades._game.state import GameState, moved_at, opened, voids
from spades._game.steps import awaiting_deal, next_deal
from spades._input import LONGEST_LIST, count_of, is_unordered, quote, short_list
from spades._json import items_to_json
from spades._moves import BLIND_NIL, Bid, blind_number, tricks_bid
from spades._rulebook.bidding import (
    bid_refusal,
    bidding_order,
    bids_itself,
    is_thrown_in,
    known_to,
    may_bid_blind,
    open_bids,
    passing_order,
)
from spades._rulebook.ending import UNDECIDED, Standing, outcome_at
from spades._rulebook.play import cards_held, first_leader, lowest_club_leads
from spades._ruleset.choices import RulesDict
from spades._ruleset.reading import read_cards, read_dealer, read_rules
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet, read_seat
from spades._scoresheet.figures import check_floor, check_not_over, read_count, read_standing
from spades._scoresheet.hand import read_bid
from spades._scoresheet.ledger import Ledger

_Fact = TypeVar("_Fact")
_SUITS = {word: suit for suit in Suit for word in (suit.value, suit.name, suit.symbol)}


class StartDict(TypedDict, total=False):
    """A position without its rules, as a save starts from one."""

    dealer: int
    scores: list[int]
    bags: list[int]
    sets: list[int]
    set_streaks: list[int]
    hands_played: int
    thrown_in: int
    step: int
    dealt_at: int
    moved_at: int
    hands: list[list[CardText]]
    piles: list[list[CardText]]
    discards: list[list[CardText]]
    face_down: list[bool]
    bids: list[int | Annotated[str, "bid"] | None]
    bid_unseen: list[bool]
    passed: list[list[CardText]] | None
    trick: list[CardText]
    tricks_won: list[int]
    leader: int | None
    spades_broken: bool
    voids: list[list[Annotated[str, "suit"]]]
    played: list[CardText]


class PositionDict(StartDict, total=False):
    """The keywords of :func:`from_position`, ready for JSON."""

    rules: RulesDict


def from_position(
    rules: RuleSet | Mapping[str, object] = ZIPI_CLASSIC,
    *,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    bags: Sequence[int] | None = None,
    sets: Sequence[int] | None = None,
    set_streaks: Sequence[int] | None = None,
    hands_played: int = 0,
    hands: Sequence[Cards] | None = None,
    bids: Sequence[object] | None = None,
    trick: Cards | None = None,
    tricks_won: Sequence[int] | None = None,
    leader: int | None = None,
    spades_broken: bool | None = None,
    face_down: Sequence[bool] | None = None,
    bid_unseen: Sequence[bool] | None = None,
    passed: Sequence[Cards] | None = None,
    voids: Sequence[Iterable[Suit | str]] | None = None,
    played: Cards | None = None,
    piles: Sequence[Cards] | None = None,
    discards: Sequence[Cards] | None = None,
    thrown_in: int = 0,
    step: int | None = None,
    dealt_at: int | None = None,
    moved_at: int | None = None,
    **unknown: Never,
) -> GameState:
    """A state at any point of a match, from where things stand. Its record starts there.

    The manual's page on positions describes each keyword. Facts that cannot be raise
    :class:`InvalidDealError`, and the keywords of :func:`new_game` raise what they do there.

    >>> from_position(hands=["AS 4H", "KS 9H", "2C 3C", "QH 5D"], bids=[4, 3, 3, 3],
    ...               tricks_won=[3, 3, 3, 2], leader=0, spades_broken=True)
    <GameState playing, hand 1, step 0, turn 0, scores (0, 0)>
    """
    for name in unknown:
        raise InvalidDealError(f"A position has no fact called {quote(name)}.")
    table = RuleSet.from_dict(rules) if isinstance(rules, Mapping) else read_rules(rules)
    standing = read_standing(table, scores, bags, sets, set_streaks, hands_played)
    if step is None:  # Otherwise the match is under way, whatever its floor.
        check_floor(table, standing)
    _check_goes_on(table, standing)
    ledger, deals = Ledger(table, standing), read_dealer(table, dealer)
    throws = _read(table, "thrown_in", thrown_in, _count, 0)
    now = _read(table, "step", step, _count, 0)
    moved = _read(table, "moved_at", moved_at, _count, now)
    dealt = _read(table, "dealt_at", dealt_at, _count, moved)
    if not dealt <= moved <= now:
        raise fault("dealt_at, moved_at and step", "Each is at most the next.")
    made = _by_seat(table, "bids", bids, _bid, None)
    facts = Facts(
        hands=_by_seat(table, "hands", hands, read_cards, ()),
        piles=_by_seat(table, "piles", piles, _in_order, ()),
        discards=_by_seat(table, "discards", discards, read_cards, ()),
        face_down=_by_seat(table, "face_down", face_down, _switch, False),
        bids=made,
        bid_unseen=tuple([bid is BLIND_NIL for bid in made])
        if bid_unseen is None
        else _by_seat(table, "bid_unseen", bid_unseen, _switch, False),
        passed=None if passed is None else _by_seat(table, "passed", passed, read_cards, ()),
        trick=_read(table, "trick", trick, _in_order, ()),
        tricks_won=None
        if tricks_won is None
        else _by_seat(table, "tricks_won", tricks_won, _count, 0),
        leader=_read(table, "leader", leader, read_seat, None),
        spades_broken=_read(table, "spades_broken", spades_broken, _switch, None),
        voids=_by_seat(table, "voids", voids, _suits, 0),
        played=_read(table, "played", played, read_cards, None),
    )
    if hands is not None or piles is not None:
        return state_of(facts, ledger, deals, throws, (dealt, moved, now))
    for name, fact in facts._asdict().items():
        entries = fact if type(fact) is tuple else (fact,)
        if any(each is not None if name in ("bids", "leader") else each for each in entries):
            raise fault("hands", f"With none a deal is due, and there can be no {name}.")
    return awaiting_deal(ledger, deals, throws, now)


def to_position(state: GameState) -> PositionDict:
    """Where a match stands, for JSON and for :func:`from_position`. It holds every hand.

    >>> state = apply_bid(deal(new_game(ZIPI_QUICK)), 4)
    >>> position = to_position(state)
    >>> position["rules"], position["bids"], from_position(**position).turn
    ({'target': 250}, [4, None, None, None], 1)
    """
    if state.phase is Phase.OVER:
        raise SpadesError("The match is over, so it has no position: save it with dumps.")
    match, position, hands = state._match, state._position, state._position.hands
    dealer, _, thrown_in = next_deal(state)
    facts = {"rules": match.rules._keywords(), "dealer": dealer, **match.ledger.standing._asdict()}
    facts |= {"thrown_in": thrown_in, "step": state.step}
    if state.phase is not Phase.DEALING:
        facts |= {
            "thrown_in": match.opening.thrown_in,
            "dealt_at": match.opening.dealt_at,
            "moved_at": moved_at(state),
            "hands": state.hands,
            "piles": hands.piles,
            "discards": hands.discards,
            "face_down": state.face_down,
            "bids": state.bids,
            "bid_unseen": state.bid_unseen,
            "passed": hands.passed,
            "trick": state.trick,
            "tricks_won": state.tricks_won,
            "leader": state.leader,
            "spades_broken": state.spades_broken,
            "voids": voids(state),
            "played": hands.deck.cards_in(position.played()),
        }
    return cast(PositionDict, items_to_json(facts))


def _check_goes_on(rules: RuleSet, standing: Standing) -> None:
    """A standing does not say who fell short in the first hand, which may have left a tie."""
    outcome = outcome_at(rules, standing)
    if outcome is not UNDECIDED and rules.first_hand_min_tricks and standing.hands_played == 1:
        for fell in product([False, True], repeat=rules.teams):
            short = [team for team, is_short in enumerate(fell) if is_short]
            if outcome_at(rules, standing, short) is UNDECIDED:
                return
    check_not_over(outcome)


def _read(
    rules: RuleSet, name: str, value: Any, read: Callable[[RuleSet, Any], _Fact], default: _Fact
) -> _Fact:
    try:
        return default if value is None else read(rules, value)
    except SpadesError as error:
        raise fault(name, str(error)) from None


def _by_seat(
    rules: RuleSet, name: str, value: Any, read: Callable[[RuleSet, Any], _Fact], default: _Fact
) -> tuple[_Fact, ...]:
    if value is None:
        return (default,) * rules.players
    entries = short_list(value)
    if entries is None or len(entries) != rules.players:
        given = quote(value) if entries is None else len(entries)
        raise fault(name, f"Give a list of {rules.players}, one per seat, not {given}.")
    try:
        return tuple([read(rules, entry) for entry in entries])
    except SpadesError as error:
        raise fault(name, str(error)) from None


def _count(rules: RuleSet, value: object) -> int:
    return read_count(value, "A count")


def _bid(rules: RuleSet, value: object) -> Bid | None:
    if blind_number(value) is not None:
        raise SpadesError(f"For {quote(value)}, give the number alone and set bid_unseen.")
    return None if value is None else read_bid(rules, value)


def _in_order(rules: RuleSet, value: object) -> tuple[Card, ...]:
    return read_cards(rules, value, "These cards")


def _switch(rules: RuleSet, value: object) -> bool:
    if not isinstance(value, bool):
        raise SpadesError(f"Give true or false, not {quote(value)}.")
    return value


def _suits(rules: RuleSet, value: Any) -> int:
    if isinstance(value, str) and len(value) < LONGEST_LIST:
        words = value.upper().replace(",", " ").split()
        value = [each for word in words for each in (word if set(word) <= {*_SUITS} else [word])]
    entries, mask = short_list(iter(value) if is_unordered(value) else value), 0
    for entry in (value,) if entries is None else entries:
        if not isinstance(entry, str) or entry.upper() not in _SUITS:
            raise SpadesError(f"Cannot read {quote(entry)} as a suit: C, D, H or S.")
        mask |= rules._deck.suit_masks[_SUITS[entry.upper()]]
    return mask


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


def _position(facts: Facts, hands: Hands, leader: int, won: tuple[int, ...]) -> CardPlay:
    deck, gone = hands.deck, len(won) * sum(won)
    whole_deck = len(won) == hands.rules._shares
    rest = deck.everything ^ sum(hands.held) if whole_deck else 0
    played = rest if facts.played is None else deck.mask(facts.played)
    if played.bit_count() > gone or played & rest != rest:
        raise fault("played", f"The finished tricks had {count_of(gone, 'card')}.")
    spade_gone = played & deck.spades != 0 or played.bit_count() < gone
    broken = bool(facts.spades_broken) and spade_gone
    position = card_play_at(hands, leader, played, won, broken)
    for card in facts.trick:
        try:
            position = position.after(deck.bit[card])
        except IllegalMoveError as error:
            raise fault("trick", f"Seat {position.turn} could not play {card}: {error}") from None
    if facts.spades_broken and not position.spades_broken():
        raise fault("spades_broken", "No spade has been played that could break them.")
    return position
