"""The medium bot's card: which goal it should serve. The hard bot plays hands out with it."""

from typing import Final

from spades._game.card_play import CardPlay
from spades.bots._masks import certain_tricks
from spades.bots._memory import Memory
from spades.bots._tactics import attack, cover, duck, throw, win

_COMFORTABLE: Final = 0.22  # Partners who need less than this share of the tricks can wait.


def choose_card(memory: Memory, seat: int, hand: int, legal: int) -> int:
    if not legal & (legal - 1):
        return legal
    if memory.nil_alive[seat]:
        return duck(memory, seat, hand, legal)

    layout = memory.layout
    goals, partner = memory.goals[layout.team[seat]], layout.partner[seat]
    short = _tricks_short(memory, seat, hand)
    covering = partner is not None and memory.nil_alive[partner]
    if partner is not None and covering and (card := cover(memory, seat, hand, legal, partner)):
        return card
    # The larger the share of tricks that the contract needs, the more the Nil must be worth.
    if short < memory.tricks_left * goals.nil_over_contract:
        for bidder in layout.opponents[seat]:
            if memory.nil_alive[bidder] and (
                card := attack(memory, seat, hand, legal, bidder, covering)
            ):
                return card
    has_help = partner is not None and not covering
    if goals.wants_overtricks or short > (_COMFORTABLE * memory.tricks_left if has_help else 0.0):
        return win(memory, seat, hand, legal)
    if covering:
        return throw(memory, legal)  # High cards are kept for covering.
    if _could_set(memory, layout.team[seat], goals.spare_tricks_to_fight):
        return win(memory, seat, hand, legal)
    return duck(memory, seat, hand, legal)


def play_out(memory: Memory, position: CardPlay, card: int = 0) -> tuple[int, ...]:
    """Each seat's tricks once the hand is played out so, after this card if one is given."""
    memory, held = memory.fork(), position.hands.held
    while legal := position.playable:
        seat = position.turn
        card = card or choose_card(memory, seat, held[seat] & memory.unplayed, legal)
        memory.record(seat, card)
        position, card = position.after(card), 0
    return position.tricks_won()


def _tricks_short(memory: Memory, seat: int, hand: int) -> int:
    """The tricks to fight for: those that a live contract needs beyond this hand's certain ones."""
    needed, trumps = memory.needed[memory.layout.team[seat]], memory.layout.trumps
    if not 0 < needed <= memory.tricks_left or not memory.counts[seat]:
        return 0
    return needed - certain_tricks(hand & trumps, memory.rivals(hand) & trumps)


def _could_set(memory: Memory, team: int, most_spare: float) -> bool:
    """Whether an opponent's contract is alive, with few tricks that no contract needs."""
    claimed, is_alive = 0, False
    for each, needed in enumerate(memory.needed):
        if 0 < needed <= memory.tricks_left:
            claimed += needed
            is_alive = is_alive or each != team
    return is_alive and memory.tricks_left - claimed <= most_spare
