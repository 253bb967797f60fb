"""Turning a position into a state, unless its facts cannot all be true.

These checks read only what is public and whichever cards are known. So the one set of them serves a
whole position, one seat's position and a view that is read from JSON.

A hand that is not known is taken to hold just the cards that it is known to have played or been
given. That is enough to check those plays, since a card that is legal from a hand is also legal
from any part of that hand. Such a state is good only for making the view of a seat that is known.
"""

from itertools import combinations, product

from spades._cards import Card, Suit
from spades._errors import IllegalMoveError, InvalidDealError
from spades._game.before_play import PLAYING, BeforePlay, bidders
from spades._game.card_play import CardPlay, CardsBySeat, Hands, card_play_at
from spades._game.position import CARD_BACK, Position, fault, missing
from spades._game.records import Trick, seat_plays
from spades._game.referee import awaiting_deal, dealt_face_down
from spades._game.state import GameState, Opening, opened
from spades._input import count_of
from spades._moves import BLIND_NIL, Bid, tricks_bid
from spades._rulebook.bidding import (
    bid_refusal,
    contract_of,
    is_thrown_in,
    known_to,
    open_bids,
    passing_order,
)
from spades._rulebook.ending import UNDECIDED, Outcome, Standing, outcome_at
from spades._rulebook.play import (
    first_leader,
    lowest_club_leads,
    trick_breaks_spades,
    winning_card,
)
from spades._ruleset import RuleSet
from spades._ruleset.choices import Bidding
from spades._ruleset.deck import Deck
from spades._scoresheet.figures import check_not_over
from spades._scoresheet.ledger import Ledger


def state_at(position: Position) -> GameState:
    """Make the state of a match that goes on from a position."""
    check_not_over(outcome_of(position.rules, position.standing))
    if position.hands:
        return checked_hand(position, in_progress=True)
    _check_steps(position)
    ledger = Ledger(position.rules, position.standing)
    return awaiting_deal(ledger, position.dealer, position.thrown_in, position.step)


def outcome_of(rules: RuleSet, standing: Standing) -> Outcome:
    """Say who has won at a standing, giving the benefit of any doubt to the match going on.

    A standing does not say who fell short in the first hand, and that may have left a tie.
    """
    outcome = outcome_at(rules, standing)
    if outcome is not UNDECIDED and rules.first_hand_min_tricks and standing.hands_played == 1:
        for fell in product([False, True], repeat=rules.teams):
            short = [team for team, is_short in enumerate(fell) if is_short]
            if outcome_at(rules, standing, short) is UNDECIDED:
                return UNDECIDED
    return outcome


def checked_hand(position: Position, in_progress: bool) -> GameState:
    """Check a position that has cards, and make its state. Each step relies on those before it.

    A position's hand is ``in_progress``. A view's may instead be finished, thrown in or resigned.
    """
    rules, standing, dealer = position.rules, position.standing, position.dealer
    order = bidders(rules, dealer, standing.hands_played + 1)
    _check_steps(position)
    _check_each_card_has_one_place(position)
    tricks = _finished_tricks(position)
    won = _tricks_won(position, tricks, in_progress)
    in_play = any(won) or bool(position.trick)
    _check_draw(position, in_play)
    _check_bid_order(position, order, in_play, in_progress)
    face_down, bid_unseen = _blind_seats(position, order)
    passed = _passed(position, order, in_play)
    leader = _leader(position, tricks, won)
    held = _held(position, tricks, leader, passed)

    hands = Hands(rules, held, position.piles, position.discards, passed)
    before_play = BeforePlay(hands, dealer, order, position.bids, face_down, bid_unseen)
    if before_play.phase is not PLAYING:
        leader = dealer  # Nothing reads it yet, and the dealer stands in as it does after a deal.
    elif in_progress and not tricks and position.leader is None and _hides_the_leader(position):
        raise _missing_leader()
    sizes = _hand_sizes(position, before_play, sum(won), leader)
    _check_bids(position, before_play, knows_the_deal=len(tricks) == sum(won))
    play, voids = _played_out(position, hands, tricks, leader, won)
    _check_spades_broken(position, play)
    _check_voids(position, play)
    if None in position.hands:
        _check_some_deal_fits(position, play, voids, sizes)

    steps = position.dealt_at, position.moved_at, position.step
    ledger = Ledger(rules, standing)
    return opened(
        Opening(None, ledger, before_play, play, position.thrown_in, steps, voids, tricks)
    )


def redealt(
    state: GameState,
    held: tuple[int, ...],
    piles: CardsBySeat = (),
    discards: CardsBySeat = (),
    passed: CardsBySeat | None = (),
) -> GameState:
    """Make a state that is fresh from a position again with other cards, and with no checks.

    The arguments are those of ``Hands``, and must differ only in cards that are not on show.
    """
    old, was = state._context.opening, state._context.before_play
    hands = Hands(state.rules, held, piles, discards, passed)
    start = BeforePlay(hands, was.dealer, was.bidders, was.bids, was.face_down, was.bid_unseen)
    play, steps = old.play.with_hands(hands), (old.net_dealt_at, old.net_moved_at, old.net_step)
    return opened(
        Opening(None, old.ledger, start, play, old.thrown_in, steps, old.voids, old.tricks)
    )


def _check_steps(position: Position) -> None:
    if not 0 <= position.dealt_at <= position.moved_at <= position.step:
        raise fault("dealt_at, moved_at and step", "Each is 0 or more, and at most the next.")


def _cards_of(trick: Trick | tuple[Card, ...]) -> tuple[Card, ...]:
    return trick.cards if isinstance(trick, Trick) else trick


def _check_each_card_has_one_place(position: Position) -> None:
    places = {
        "hands": sum([hand or () for hand in position.hands], ()),
        "piles": tuple([card for card in sum(position.piles, ()) if card is not CARD_BACK]),
        "discards": sum(position.discards, ()),
        "trick": position.trick,
    }
    if position.tricks is None:
        places["played"] = position.played or ()
    else:
        places["tricks"] = sum(map(_cards_of, position.tricks), ())
    cards = sum(places.values(), ())
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        names = " and ".join([name for name, place in places.items() if twice in place])
        raise fault(names, f"{twice} cannot be in two places.")


def _finished_tricks(position: Position) -> tuple[Trick, ...]:
    """Work out who led and who won each trick that is given."""
    if not position.tricks:
        return ()
    rules, deck = position.rules, position.rules._deck
    winning_places = []
    for given in position.tricks:
        cards = _cards_of(given)
        best = winning_card(deck, deck.suit_led(cards), deck.mask(cards))
        winning_places.append(cards.index(deck.card[best]))

    first = position.tricks[0]
    if not lowest_club_leads(rules):
        leader = first_leader(rules, position.dealer, position.bids, (0,) * rules.players)
    elif isinstance(first, Trick):
        leader = first.leader
    elif position.leader is not None:  # Each trick moved the lead on by its winning card's place.
        leader = (position.leader - sum(winning_places)) % rules.players
    else:
        raise _missing_leader()

    tricks: list[Trick] = []
    for given, place in zip(position.tricks, winning_places, strict=True):
        trick = Trick(leader, _cards_of(given), (leader + place) % rules.players)
        if isinstance(given, Trick) and given != trick:
            how = f"led by seat {leader} and won by seat {trick.winner}"
            raise fault("tricks", f"Trick {len(tricks) + 1} was {how}.")
        tricks.append(trick)
        leader = trick.winner
    return tuple(tricks)


def _missing_leader() -> InvalidDealError:
    return missing("leader", "the lowest club leads", "the seat that leads the trick in progress")


def _tricks_won(
    position: Position, tricks: tuple[Trick, ...], in_progress: bool
) -> tuple[int, ...]:
    rules, won = position.rules, position.tricks_won
    if in_progress and all(hand == () for hand in position.hands) and not any(position.piles):
        raise fault("hands", "No card is left in them: between hands, leave them out.")
    if position.tricks is not None:
        winners = [trick.winner for trick in tricks]
        won = tuple([winners.count(seat) for seat in range(rules.players)])
        if position.tricks_won not in (None, won):
            raise fault("tricks_won", f"By the tricks, it is {list(won)}.")
    elif any(won or ()) or _is_past_first_trick(position):
        needed = ["tricks_won", "leader", "spades_broken"] if in_progress else []
        for name in needed + ["played"] * (None in position.hands):
            if getattr(position, name) is None:
                raise missing(name, "the hands are past the first trick", "it, or the tricks")
    won = won or (0,) * rules.players
    if sum(won) + in_progress > rules.tricks_per_hand:
        raise fault("tricks_won", f"A hand is over after {rules.tricks_per_hand} tricks.")
    if len(position.trick) >= rules.players:
        raise fault("trick", "A finished trick belongs in tricks, or in tricks_won and played.")
    return won


def _is_past_first_trick(position: Position) -> bool:
    """Say whether the known hands are each a card short, apart from the cards on the table."""
    sizes = [len(hand) for hand in position.hands if hand is not None]
    if not sizes or any(position.piles) or (position.passed and len(sizes) == 1):
        return False  # In a draw or a pass, one hand may be short before any card is played.
    on_table = min(len(position.trick), len(sizes))
    return sum(sizes) + on_table <= (position.rules.tricks_per_hand - 1) * len(sizes)


def _check_draw(position: Position, in_play: bool) -> None:
    rules, piles, dealer = position.rules, position.piles, position.dealer
    if not rules._draws and (any(piles) or any(position.discards)):
        raise fault("piles" if any(piles) else "discards", "These rules have no draw.")
    if any(piles):
        first, second = len(piles[1 - dealer]), len(piles[dealer])
        if first % 2 or second - first not in (0, 2):
            raise fault("piles", "The seats take two cards each in turn, the dealer second.")
        if in_play or position.bids != (None, None):
            raise fault("piles", "Nothing is bid or played until they are empty.")
    for seat, seen in enumerate(position.discards):
        if seen and len(seen) > rules.tricks_per_hand - len(piles[seat]) // 2:
            raise fault("discards", f"Seat {seat} has not drawn so many times.")


def _check_bid_order(
    position: Position, order: tuple[int, ...], in_play: bool, in_progress: bool
) -> None:
    made = position.rules.players - position.bids.count(None)
    if made and not order:
        raise fault("bids", "The first hand bids itself, so each is None.")
    if None in [position.bids[seat] for seat in order[:made]]:
        raise fault("bids", f"With this dealer the seats bid in the order {order}.")
    if in_play and made < len(order):
        raise fault("bids", "Every seat bids before a card is played.")
    if (in_progress or in_play) and is_thrown_in(position.rules, position.bids):
        raise fault("bids", f"Below {position.rules.min_table_bid} in all, the hand is thrown in.")


def _blind_seats(
    position: Position, order: tuple[int, ...]
) -> tuple[tuple[bool, ...], tuple[bool, ...]]:
    """Give ``face_down`` and ``bid_unseen``. Each is required wherever it could matter."""
    rules, bids = position.rules, position.bids
    face_down = position.face_down or (False,) * rules.players
    bid_unseen = position.bid_unseen or tuple([bid is BLIND_NIL for bid in bids])
    for seat, may_be_blind in enumerate(dealt_face_down(rules, position.standing.scores, order)):
        if face_down[seat] or bid_unseen[seat]:
            name = "bid_unseen" if bid_unseen[seat] else "face_down"
            if not may_be_blind:
                raise fault(f"bids and {name}", f"Seat {seat} may not bid blind at this score.")
            if face_down[seat] if bids[seat] is not None else bid_unseen[seat]:
                raise fault(name, f"Seat {seat} is face down only until it bids.")
        if not may_be_blind:
            continue
        if position.face_down is None and bids[seat] is None:
            why = f"seat {seat} may bid blind at this score"
            raise missing("face_down", why, "true for each seat that has not seen its cards")
        team_bids = bids[seat % rules.teams :: rules.teams]
        if position.bid_unseen is None and _could_be_blind(rules, team_bids):
            why = f"seat {seat} could have a blind contract at this score"
            raise missing("bid_unseen", why, "true for each seat that bid before it looked")
    return face_down, bid_unseen


def _could_be_blind(rules: RuleSet, team_bids: tuple[Bid | None, ...]) -> bool:
    """Say whether a team's bids so far, if made unseen, are a blind contract or may become one."""
    made = [bid for bid in team_bids if bid is not None]
    if rules.blind_bid_min is None or not made or any(bid in rules._nil_bids for bid in made):
        return False
    return None in team_bids or contract_of(made) >= rules.blind_bid_min


def _passed(position: Position, order: tuple[int, ...], in_play: bool) -> CardsBySeat | None:
    """Give the cards passed, as ``Hands`` takes them. A pass that is not known must be over."""
    rules = position.rules
    givers = [] if None in position.bids else passing_order(rules, position.bids, order)
    if not givers and not any(position.passed or ()):
        return ()
    passed, is_forgotten = [], False
    for seat, cards in enumerate(position.passed or (None,) * rules.players):
        passed.append((CARD_BACK,) * givers.count(seat) if cards is None else cards)
        is_forgotten |= cards is None and seat in givers and position.hands[seat] is not None
    if is_forgotten and not in_play:
        raise missing("passed", "a pass could still be due", "the cards that each seat has given")
    by_seat = [seat for seat, cards in enumerate(passed) for _ in cards]
    if by_seat != sorted(givers if in_play else givers[: len(by_seat)]):
        raise fault("passed", f"After these bids, the seats that give a card are {givers}.")
    return None if is_forgotten else tuple(passed)


def _leader(position: Position, tricks: tuple[Trick, ...], won: tuple[int, ...]) -> int:
    """Give the seat that leads the trick in progress, or that will lead the first."""
    rules, given = position.rules, position.leader
    if tricks:
        if given not in (None, tricks[-1].winner):
            raise fault("leader", f"Seat {tricks[-1].winner} won the last trick, and so leads.")
        return tricks[-1].winner
    if any(won):
        if given is not None and not won[given]:
            raise fault("leader", f"Seat {given} has won no trick, so it did not win the last.")
        return given or 0
    if lowest_club_leads(rules):
        leader = _lowest_club_leader(position)
    else:
        leader = first_leader(rules, position.dealer, position.bids, (0,) * rules.players)
    if given not in (None, leader):
        raise fault("leader", f"Seat {leader} leads the first trick.")
    return leader


def _hides_the_leader(position: Position) -> bool:
    return None in position.hands and lowest_club_leads(position.rules)


def _lowest_club_leader(position: Position) -> int:
    rules, hands, given = position.rules, position.hands, position.leader
    for seat, hand in enumerate(hands):
        if hand is not None and rules.deck[0] in hand:
            return seat
    if (
        None not in hands
    ):  # The club is on the table, so its seat is the first that is a card short.
        sizes = [len(hand or ()) for hand in hands]
        return max(range(rules.players), key=lambda seat: sizes[seat - 1] - sizes[seat])
    if given is not None and hands[given] is not None and not position.trick:
        raise fault("leader", f"Seat {given} does not hold the lowest club.")
    return given or 0


def _held(
    position: Position, tricks: tuple[Trick, ...], leader: int, passed: CardsBySeat | None
) -> tuple[int, ...]:
    """Give the cards that each seat is known to hold, or to have played to a trick given."""
    rules, deck = position.rules, position.rules._deck
    held = [deck.mask(hand or ()) for hand in position.hands]
    for first, cards in *[(each.leader, each.cards) for each in tricks], (leader, position.trick):
        for seat, card in seat_plays(first, cards, rules.players):
            held[seat] |= deck.bit[card]
    for seat, given in enumerate(passed or ()):
        # What the partner gives stays given, but the Nil bidder's cards may come back.
        partner = rules._partners[seat] or 0
        returned = (passed or ())[partner] if rules.is_nil(position.bids[seat]) else ()
        for card in [card for card in given if card is not CARD_BACK and card not in returned]:
            if any(deck.bit[card] & hand for each, hand in enumerate(held) if each != partner):
                raise fault("passed", f"{card} is not with the partner who was given it.")
            if position.hands[partner] is None and card not in (position.played or ()):
                held[partner] |= deck.bit[card]
    return tuple(held)


def _hand_sizes(position: Position, before_play: BeforePlay, done: int, leader: int) -> list[int]:
    """Count the cards that each seat must hold, and refuse a known hand of another size."""
    sizes = [size - done for size in before_play.hand_sizes()]
    for seat, _ in seat_plays(leader, position.trick, len(sizes)):
        sizes[seat] -= 1
    for seat, hand in enumerate(position.hands):
        if hand is not None and len(hand) != sizes[seat]:
            others = "tricks_won, leader and trick" if position.tricks is None else "the tricks"
            if not done and not position.trick and any(before_play.pass_counts()):
                others = "the cards passed"
            elif any(position.piles):
                others = "the piles"
            cards = count_of(len(hand), "card")
            raise fault("hands", f"Seat {seat} has {cards}, where {others} leave it {sizes[seat]}.")
    return sizes


def _check_bids(position: Position, before_play: BeforePlay, knows_the_deal: bool) -> None:
    """Refuse a bid that was not open to its seat.

    Under Whiz and Mirror a bid counts the spades dealt. It is believed where the cards do not tell.
    """
    hands = before_play.hands
    rules, counts_spades = hands.rules, knows_the_deal and hands.rules.bids_count_spades
    so_far: list[Bid | None] = [None] * rules.players
    for seat in before_play.bidders:
        if (bid := position.bids[seat]) is None:
            break
        spades: int | None = min(max(tricks_bid(bid), 0), rules.tricks_per_hand)
        if before_play.bid_unseen[seat]:
            spades = None
        elif counts_spades and hands.passed is not None and position.hands[seat] is not None:
            spades = _spades_dealt(hands, hands.passed, seat)
        known = known_to(rules, seat, so_far, spades)
        if bid not in open_bids(rules, *known):
            raise fault("bids", f"Seat {seat}: {bid_refusal(rules, bid, *known)}")
        so_far[seat] = bid
    if counts_spades and None in position.hands and not any(before_play.pass_counts()):
        _check_spades_bid_by_others(position, hands)


def _spades_dealt(hands: Hands, passed: CardsBySeat, seat: int) -> int:
    deck, partner = hands.deck, hands.rules._partners[seat]
    # A card that went one way changed hands, and one that went both ways did not.
    swapped = 0 if partner is None else deck.mask(passed[seat]) ^ deck.mask(passed[partner])
    return ((hands.held[seat] ^ swapped) & deck.spades).bit_count()


def _check_spades_bid_by_others(position: Position, hands: Hands) -> None:
    """Refuse a bid by an unknown hand that counts too many spades, or too few."""
    spades = hands.deck.spades
    left = (spades & ~sum(hands.held)).bit_count()
    for seat, bid in enumerate(position.bids):
        counts = isinstance(bid, int) and (bid > 0 or hands.rules.bidding is Bidding.MIRROR)
        if counts and position.hands[seat] is None:
            still_held = contract_of([bid]) - (hands.held[seat] & spades).bit_count()
            if not 0 <= still_held <= left:
                raise fault("bids", f"Seat {seat} cannot have been dealt {bid} of the spades.")
            left -= still_held


def _played_out(
    position: Position, hands: Hands, tricks: tuple[Trick, ...], leader: int, won: tuple[int, ...]
) -> tuple[CardPlay, tuple[int, ...]]:
    """Play every card that is given in order, and give the card play and the voids after them."""
    deck, played = hands.deck, _played(position, hands, tricks, sum(won))
    if tricks:
        play = card_play_at(hands, tricks[0].leader)
    else:
        spade_may_be_gone = played & deck.spades != 0 or played.bit_count() < len(won) * sum(won)
        broken = bool(position.spades_broken) and spade_may_be_gone
        play = card_play_at(hands, leader, played, won, broken)
    voids = tuple([_suits_mask(deck, suits) for suits in position.voids])
    for number, cards in enumerate([*(trick.cards for trick in tricks), position.trick], start=1):
        last = play
        for card in cards:
            try:
                last, play = play, play.after(deck.bit[card])
            except IllegalMoveError as error:
                name, to = (
                    ("trick", "") if number > len(tricks) else ("tricks", f" to trick {number}")
                )
                raise fault(name, f"Seat {play.turn} could not play {card}{to}: {error}") from None
        # A trick's last card clears the table, so its voids are read from just before that card.
        voids = (play if play.trick else last).voids(deck.mask(cards), voids)
    return play, voids


def _suits_mask(deck: Deck, suits: frozenset[Suit]) -> int:
    return sum([deck.suit_masks[suit] for suit in suits]) if suits else 0


def _played(position: Position, hands: Hands, tricks: tuple[Trick, ...], done: int) -> int:
    """Give the cards known to be in finished tricks. Two players need not know them all."""
    rules, deck = hands.rules, hands.deck
    given = None if position.played is None else deck.mask(position.played)
    if position.tricks is not None:
        played = sum([deck.mask(trick.cards) for trick in tricks])
        if given not in (None, played):
            raise fault("played", "It must have just the cards of the tricks.")
        return played
    all_are_dealt, count = rules.players == rules._shares, rules.players * done
    if given is None:
        return deck.everything ^ sum(hands.held) if all_are_dealt and done else 0
    if given.bit_count() > count or (all_are_dealt and given.bit_count() < count):
        raise fault("played", f"The finished tricks had {count_of(count, 'card')}.")
    return given


def _check_spades_broken(position: Position, play: CardPlay) -> None:
    rules, spades, given = position.rules, play.hands.deck.spades, position.spades_broken
    if given and not play.spades_broken():
        raise fault("spades_broken", "No spade has been played that could break them.")
    if given is False and play.broken:
        raise fault("spades_broken", "The tricks have broken them.")
    if not play.spades_broken() and play.played() & spades:
        # Some rules let a spade be led without breaking them. The leader must then have held
        # nothing else, and so enough spades must be left to fill its hand.
        tricks_left = rules.tricks_per_hand - sum(play.tricks_won())
        too_few_left = 0 < (play.unplayed & spades).bit_count() < tricks_left
        if too_few_left or trick_breaks_spades(rules, spades, spades):
            raise fault("spades_broken", "The spades that have been played must have broken them.")


def _check_voids(position: Position, play: CardPlay) -> None:
    in_play = play.won != 0 or play.trick != 0
    for seat, suits in enumerate(position.voids):
        held = play.hands.held[seat] & play.unplayed
        if suits and (not in_play or held & _suits_mask(play.hands.deck, suits)):
            raise fault("voids", f"Seat {seat} cannot have shown that it lacks those suits.")


def _check_some_deal_fits(
    position: Position, play: CardPlay, voids: tuple[int, ...], sizes: list[int]
) -> None:
    """Refuse voids that leave no way to fill the unknown hands with the unseen cards.

    By Hall's marriage theorem there is a way just when every group of those hands has enough cards
    that one of the group could hold.
    """
    hands = play.hands
    unseen = play.unplayed & ~sum(hands.held) & ~hands.deck.mask(sum(hands.discards, ()))
    unknown = [seat for seat, hand in enumerate(position.hands) if hand is None]
    for count in range(1, len(unknown) + 1):
        for group in combinations(unknown, count):
            could_hold = needed = 0
            for seat in group:
                could_hold |= unseen & ~voids[seat]
                needed += sizes[seat] - play.hand(seat).bit_count()
            if not 0 <= needed <= could_hold.bit_count():
                raise fault("voids", "No deal of the unseen cards fits the suits that seats lack.")
