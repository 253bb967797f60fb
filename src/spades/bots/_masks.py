"""Picking among cards. A card is a bit of the deck, and within a suit a higher bit is stronger."""


def lowest(cards: int) -> int:
    return cards & -cards


def highest(cards: int) -> int:
    return 1 << cards.bit_length() >> 1


def below(card: int, cards: int) -> int:
    return cards & (card - 1)


def above(card: int, cards: int) -> int:
    return cards & -(card << 1)


def over_all(rivals: int, cards: int) -> int:
    """The cards that are higher than every rival, if there are any rivals."""
    return cards & -(1 << rivals.bit_length())


def cheapest_equal(card: int, cards: int, rivals: int) -> int:
    """The lowest of some cards of one suit that no rival parts from this one."""
    return lowest(over_all(below(card, rivals), cards))


def certain_tricks(trumps: int, rivals: int) -> int:
    """The trumps that win however the rest lie, since too few higher ones are against them."""
    certain = held = 0
    while trumps:
        place, held = trumps.bit_length() - 1, held + 1
        certain = max(certain, held - (rivals >> place).bit_count())
        trumps ^= 1 << place
    return certain


def upward(cards: int) -> list[int]:
    bits = []
    while cards:
        card = cards & -cards
        bits.append(card)
        cards ^= card
    return bits
