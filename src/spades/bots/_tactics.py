"""How the medium bot plays a card. The hard bot also uses this to play whole hands out.

`choose_card` decides what the seat is after, and a tactic then finds the card for that: `_win`,
`_duck`, `_throw`, `_cover` or `_attack`. The last two return 0 if no card helps. To ruff is to
trump a side suit, and the cards that are "out" are the unplayed ones in other hands. The bare
numbers that weigh one suit against another were tuned by play.
"""

from typing import Final

from spades._game.card_play import CardPlay
from spades.bots._counting import (
    Memory,
    above,
    below,
    certain_tricks,
    cheapest_equal,
    highest,
    lowest,
    upward,
)

_COMFORTABLE: Final = 0.22  # Partners who need less than this share of the tricks can wait.


def choose_card(memory: Memory, seat: int, hand: int, legal: int) -> int:
    if legal == lowest(legal):
        return legal
    if memory.nil_alive[seat]:
        return _duck(memory, seat, hand, legal)

    lookups = memory.lookups
    priorities, partner = memory.priorities[lookups.team[seat]], lookups.partner[seat]
    short = _tricks_short(memory, seat, hand)
    covering = partner is not None and memory.nil_alive[partner]
    if partner is not None and covering and (card := _cover(memory, seat, hand, legal, partner)):
        return card
    # The larger the share of tricks that the contract needs, the more the Nil must be worth.
    if short < memory.tricks_left * priorities.nil_over_contract:
        for bidder in lookups.opponents[seat]:
            if memory.nil_alive[bidder] and (
                card := _attack(memory, seat, hand, legal, bidder, covering)
            ):
                return card
    has_help = partner is not None and not covering
    if priorities.wants_overtricks or short > (
        _COMFORTABLE * memory.tricks_left if has_help else 0.0
    ):
        return _win(memory, seat, hand, legal)
    if covering:
        return _throw(memory, legal)  # High cards are kept for covering.
    if _could_set(memory, lookups.team[seat], priorities.spare_tricks_to_fight):
        return _win(memory, seat, hand, legal)
    return _duck(memory, seat, hand, legal)


def play_out(memory: Memory, play: CardPlay, card: int = 0) -> tuple[int, ...]:
    """Find each seat's tricks when medium bots finish the hand, starting with this card if any."""
    memory, held = memory.copy(), play.hands.held
    while legal := play.playable:
        seat = play.turn
        card = card or choose_card(memory, seat, held[seat] & memory.unplayed, legal)
        memory.note_card(seat, card)
        play, card = play.after(card), 0
    return play.tricks_won()


def _tricks_short(memory: Memory, seat: int, hand: int) -> int:
    """Count the tricks that a contract still in doubt needs, beyond this hand's certain ones."""
    needed, trumps = memory.needed[memory.lookups.team[seat]], memory.lookups.trumps
    if not 0 < needed <= memory.tricks_left or not memory.counts[seat]:
        return 0
    return needed - certain_tricks(hand & trumps, memory.rivals(hand) & trumps)


def _could_set(memory: Memory, team: int, most_spare: float) -> bool:
    """Say whether an opponent's contract is in doubt, with few tricks that no contract needs."""
    claimed, is_in_doubt = 0, False
    for each, needed in enumerate(memory.needed):
        if 0 < needed <= memory.tricks_left:
            claimed += needed
            is_in_doubt = is_in_doubt or each != team
    return is_in_doubt and memory.tricks_left - claimed <= most_spare


def _win(memory: Memory, seat: int, hand: int, legal: int) -> int:
    """Take this trick for the team, or else spend as little as possible on it."""
    if not memory.on_table:
        return _lead_to_win(memory, seat, hand, legal)
    lookups, partner = memory.lookups, memory.lookups.partner[seat]
    beaters, partner_wins = lookups.beaters(memory.best), memory.winner == partner
    winners = legal & beaters
    threats = _threats(memory, seat, hand) if winners else 0
    if not winners or (partner_wins and not threats & beaters):
        return _throw(memory, legal)
    is_ruff = not winners & memory.led
    if is_ruff and not partner_wins:
        return lowest(winners)
    for card in upward(winners):
        if not threats & lookups.beaters(card):
            return card
    if is_ruff:
        return lowest(winners)
    # No card is sure to win. A partner who plays later may do better, or else this seat plays high.
    if (
        partner is not None
        and memory.still_to_play(seat, partner)
        and memory.counts[partner]
        and not memory.nil_alive[partner]
    ):
        return lowest(legal)
    return cheapest_equal(highest(winners), winners, memory.unplayed & ~hand)


def _threats(memory: Memory, seat: int, hand: int) -> int:
    """Give the cards with which the opponents who are still to play might try for this trick."""
    out, threats = memory.unplayed & ~hand, 0
    for opponent in memory.lookups.opponents[seat]:
        if memory.still_to_play(seat, opponent) and not memory.nil_alive[opponent]:
            possible = out & ~memory.voids[opponent]
            threats |= possible & memory.led or possible & memory.lookups.trumps
    return threats


def _lead_to_win(memory: Memory, seat: int, hand: int, legal: int) -> int:
    """Cash a side suit's top card. Failing that, lead low from a short suit, or draw trumps."""
    lookups, out = memory.lookups, memory.unplayed & ~hand
    trumps, rival_trumps = hand & lookups.trumps, out & lookups.trumps
    lacking = 0  # The cards that some opponent who could ruff is known not to hold.
    for opponent in lookups.opponents[seat]:
        if rival_trumps & ~memory.voids[opponent] and not memory.nil_alive[opponent]:
            lacking |= memory.voids[opponent] | ~out
    best, best_merit = 0, -99.0
    for suit in lookups.side_suits:
        if not (held := legal & suit):
            continue
        card, top = lowest(held), highest(held)
        higher = above(top, out & suit).bit_count()
        if lacking & suit == suit:
            merit = -2.0
        elif not higher:
            card, merit = top, 5.0
        else:  # A suit with the second best card is better left for another seat to lead.
            merit = (0.0 if higher == 1 else 2.0) - (held.bit_count() / 4 if trumps else 0.0)
        if merit > best_merit:
            best, best_merit = card, merit
    has_long_trumps = 0 < rival_trumps.bit_count() < 2 * trumps.bit_count()
    if legal & trumps and best_merit < (1.5 if has_long_trumps else -3.0):
        return lowest(trumps) if above(highest(trumps), rival_trumps) else highest(trumps)
    return best


def _throw(memory: Memory, legal: int) -> int:
    """Give up a low card, from a short side suit if there is one."""
    best, best_loss = lowest(legal), 99.0
    for suit in memory.lookups.side_suits:
        if held := legal & suit:
            loss = memory.lookups.height(lowest(held)) + held.bit_count() / 4
            if loss < best_loss:
                best, best_loss = lowest(held), loss
    return best


def _duck(memory: Memory, seat: int, hand: int, legal: int) -> int:
    """Lose this trick, with the card that is most likely to win a later one."""
    lookups, out = memory.lookups, memory.unplayed & ~hand
    if not memory.on_table:
        return _lead_low(memory, legal, out)
    losers = legal & ~lookups.beaters(memory.best)
    if not losers:  # Unless this seat is the last, a later one may yet beat its lowest card.
        return highest(legal) if memory.on_table == lookups.players - 1 else lowest(legal)
    if losers & (memory.led | lookups.trumps):
        return highest(losers)
    worst, worst_danger = 0, -99.0
    for suit in lookups.side_suits:
        if held := losers & suit:
            danger = lookups.height(highest(held)) + lookups.height(lowest(held))
            danger -= 0.15 * held.bit_count()  # Emptying a short suit gives room for discards.
            if danger > worst_danger:
                worst, worst_danger = highest(held), danger
    return worst


def _lead_low(memory: Memory, legal: int, rivals: int) -> int:
    """Lead the card that these rival cards can least easily stay under."""
    best, best_risk = 0, 99.0
    for suit in memory.lookups.suits:
        if held := legal & suit:
            card, others = lowest(held), rivals & suit
            risk = (below(card, others).bit_count() + 0.5) / (others.bit_count() + 0.5)
            risk += 0.3 if suit == memory.lookups.trumps else 0.0
            if risk < best_risk:
                best, best_risk = card, risk
    return best


def _cover(memory: Memory, seat: int, hand: int, legal: int, partner: int) -> int:
    """Save a partner's Nil, by playing above the card that it has played or may have to play."""
    lookups, likely = memory.lookups, memory.likely_cards(partner, hand)
    if not memory.on_table:
        return _lead_to_cover(memory, legal & ~_forced_ruffs(memory, likely) or legal, likely)
    winners = legal & lookups.beaters(memory.best)
    if memory.winner == partner:
        return lowest(winners)
    if not winners or not memory.still_to_play(seat, partner):
        return 0
    could_win = likely & memory.led & lookups.beaters(memory.best)
    if 2 * could_win.bit_count() <= (likely & memory.led).bit_count():
        return 0  # The partner can probably stay under the card that is winning.
    if not winners & memory.led:
        return lowest(winners)
    return cheapest_equal(highest(winners), winners, likely)


def _lead_to_cover(memory: Memory, legal: int, likely: int) -> int:
    """Lead high in the suit where the fewest of the partner's likely cards are higher still."""
    best, best_risk = 0, 99.0
    for suit in memory.lookups.suits:
        if held := legal & suit:
            top, partners = highest(held), likely & suit
            risk = above(top, partners).bit_count() / (partners.bit_count() + 1)
            if risk < best_risk:
                best, best_risk = cheapest_equal(top, held, likely), risk
    return best


def _attack(memory: Memory, seat: int, hand: int, legal: int, bidder: int, covering: bool) -> int:
    """Try to leave the trick to an opponent's Nil. High cards would let it shed its own safely."""
    lookups, likely = memory.lookups, memory.likely_cards(bidder, hand)
    if not memory.on_table:
        return _lead_low(memory, legal & _forced_ruffs(memory, likely) or legal, likely)
    winners = legal & lookups.beaters(memory.best)
    if memory.winner == bidder:
        return _duck(memory, seat, hand, legal) if winners != legal else 0
    if not winners and not covering and legal & memory.led & ~lookups.trumps:
        return highest(legal)  # Low cards are kept for leading.
    followers = likely & memory.led if memory.still_to_play(seat, bidder) else 0
    if 3 * (followers & lookups.beaters(memory.best)).bit_count() > followers.bit_count():
        return _duck(memory, seat, hand, legal)  # The Nil may well have to beat the winning card.
    return 0


def _forced_ruffs(memory: Memory, likely: int) -> int:
    """Give the side suits that a seat with these likely cards would have to trump."""
    if not memory.lookups.must_trump or not likely & memory.lookups.trumps:
        return 0
    return sum([suit for suit in memory.lookups.side_suits if not likely & suit])
