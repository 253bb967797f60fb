"""The rules of play for servers that keep their own state.

A hand or trick that cannot exist is the server's own mistake, and raises InvalidDealError.
"""

from spades._cards import Card, Cards
from spades._errors import IllegalMoveError, InvalidDealError, InvalidScoreError, ParseError, Reason
from spades._input import quote
from spades._moves import Bid, read_move, tricks_bid
from spades._rulebook.bidding import open_bids
from spades._rulebook.play import card_refusal, playable_cards, trick_breaks_spades, winning_card
from spades._ruleset.checks import limits_refusal
from spades._ruleset.reading import check_distinct, read_cards, read_full_hand
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet, read_rules
from spades._scoresheet.figures import read_bid, read_count, refuse


def legal_cards(
    hand: Cards, trick: Cards = (), *, spades_broken: bool, rules: RuleSet = ZIPI_CLASSIC
) -> tuple[Card, ...]:
    """Return the cards that may be played, in hand order. A full hand means the first trick.

    >>> legal_cards("AS 9H 2H KC", trick="QH", spades_broken=False)
    (<Card 2H>, <Card 9H>)
    """
    playable = playable_cards(rules, *_read_turn(rules, hand, trick, spades_broken))
    return rules._deck.cards_in(playable)


def check_card(
    card: object,
    hand: Cards,
    trick: Cards = (),
    *,
    spades_broken: bool,
    rules: RuleSet = ZIPI_CLASSIC,
) -> IllegalMoveError | None:
    """Say why a card may not be played, or give ``None``. ``card`` can be any client's input.

    >>> check_card("AS", "AS 9H 2H KC", trick="QH", spades_broken=False)
    IllegalMoveError('You must follow suit with hearts.')
    """
    turn = _read_turn(rules, hand, trick, spades_broken)
    try:
        move = read_move(card)
    except ParseError as error:
        return IllegalMoveError(Reason.MALFORMED, str(error))
    if not isinstance(move, Card):
        return IllegalMoveError(Reason.WRONG_PHASE, "It is time to play a card.")
    bit = rules._deck.bit.get(move, 0)
    if bit & playable_cards(rules, *turn):
        return None
    return card_refusal(rules, bit, *turn)


def legal_bids(
    hand: Cards,
    *,
    partner_bid: Bid | str | None = None,
    others_total: int | None = None,
    rules: RuleSet = ZIPI_CLASSIC,
) -> tuple[int, ...]:
    """Return the bids open to a player who has looked at a full hand, upward.

    For the last bid under ``hook_last_bid``, give the sum of the others as ``others_total``.

    >>> legal_bids("2S 5S 9S AH KH 4H 3H QD 8D 7D 6D JC 2C", rules=RuleSet(bidding="whiz"))
    (0, 3)
    """
    held = read_rules(rules)._deck.mask(read_full_hand(rules, hand))
    first = None
    if partner_bid is not None:
        if not rules.has_partners:
            raise InvalidScoreError("There is no partner's bid at a table without partners.")
        first = read_bid(rules, partner_bid)
        refuse(limits_refusal(rules, tricks_bid(first), None))
    total = None if others_total is None else read_count(others_total, "The others' total")
    bids = open_bids(rules, (held & rules._deck.spades).bit_count(), first, total)
    return tuple(bid for bid in bids if isinstance(bid, int))


def trick_winner(trick: Cards, *, rules: RuleSet = ZIPI_CLASSIC) -> int:
    """Return the index of the card that wins a trick, or is winning it so far.

    >>> trick_winner("QH AH 2S KH")
    2
    """
    cards = _read_trick(rules, trick)
    if not cards:
        raise InvalidDealError("A trick with no cards has no winner.")
    deck = rules._deck
    return cards.index(deck.card[winning_card(deck, deck.suit_led(cards), deck.mask(cards))])


def breaks_spades(trick: Cards, *, rules: RuleSet = ZIPI_CLASSIC) -> bool:
    """Say whether the cards of a trick, finished or not, break spades.

    >>> breaks_spades("QH 2S"), breaks_spades("QS 2S")
    (True, False)
    """
    cards = _read_trick(rules, trick)
    return trick_breaks_spades(rules, rules._deck.suit_led(cards), rules._deck.mask(cards))


def _read_trick(rules: RuleSet, trick: Cards) -> tuple[Card, ...]:
    cards = read_cards(read_rules(rules), trick, "A trick")
    if len(cards) > rules.players:
        raise InvalidDealError(f"A trick has {rules.players} cards, not {len(cards)}.")
    return cards


def _read_turn(
    rules: RuleSet, hand: Cards, trick: Cards, spades_broken: bool
) -> tuple[int, int, bool, bool]:
    """Return the hand, the suit led, whether spades are broken and whether it is trick one."""
    played, cards = _read_trick(rules, trick), read_cards(rules, hand)
    check_distinct(cards + played)
    if len(played) == rules.players:
        raise InvalidDealError("That trick is finished: give an empty one for the next lead.")
    if len(cards) > rules.tricks_per_hand:
        raise InvalidDealError(f"A hand cannot hold more than {rules.tricks_per_hand} cards.")
    if spades_broken not in (True, False):
        raise InvalidDealError(
            f"Spades are broken or not: give a bool, not {quote(spades_broken)}."
        )
    deck, first_trick = rules._deck, len(cards) == rules.tricks_per_hand
    turn = deck.mask(cards), deck.suit_led(played), bool(spades_broken), first_trick
    if cards and not playable_cards(rules, *turn):
        raise InvalidDealError("The first lead belongs to the hand with the lowest club.")
    return turn
