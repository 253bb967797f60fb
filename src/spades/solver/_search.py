"""Best play with every hand open, whatever the seats' tricks are worth.

A card's worth is found by asking whether the team can make sure of so much. Each answer comes with
the cards whose rank decided it, and holds wherever only lower cards lie otherwise. A goal that
is met answers for every easier one, and a goal that is missed for every harder one.
"""

from typing import Final, TypeAlias, final

from spades._game.card_play import CardPlay
from spades._rulebook.play import holder, playable_cards, trick_breaks_spades, winning_card
from spades._ruleset import RuleSet
from spades.solver._goals import MET, Goal, Goals

_MOST_ANSWERS: Final = 250_000  # Then all are forgotten. So many take about 100 MB.

Answer: TypeAlias = tuple[bool, int]
"""Whether a goal is met, and the cards whose rank decided that."""
_Patterns: TypeAlias = dict[int, list[tuple[Goal, bool, list[int]]]]
"""By who holds the deciding cards: goals, their answers, and how deep in each suit those go."""


@final
class _Suit:
    """How the cards of one suit lie between two tricks."""

    def __init__(self, hands: tuple[int, ...], cards: int, suit: int) -> None:
        self.mask = suit
        self.lengths = tuple([(hand & cards).bit_count() for hand in hands])
        self.runs: list[list[int]] = [[] for _ in hands]  # Cards that play alike, highest first.
        self.tops = [0]  # The highest card, the highest two, and so on.
        self.holders = 0  # Two bits for each of those, from bit `end` down.
        self.end = 2 * suit.bit_length()
        self.sure: list[tuple[int, int]] = []  # As trumps, the cards that must win, with the seat.
        threats, last = [0] * len(hands), -1
        while cards:
            card = 1 << cards.bit_length() - 1
            seat, cards = holder(hands, card), cards ^ card
            self.runs[seat].append(card | self.runs[seat].pop() if seat == last else card)
            self.holders |= seat << self.end - 2 * len(self.tops)
            # Each higher card in another hand can beat one of this seat's.
            if threats[seat] < (self.tops[-1] & ~hands[seat]).bit_count():
                threats[seat] += 1
            else:
                self.sure.append((seat, card))
            self.tops.append(self.tops[-1] | card)
            last = seat


@final
class _Trick:
    """What all the plays to one trick share."""

    def __init__(
        self, goal: Goal, leader: int, left: int, broken: bool, suits: list[_Suit], is_first: bool
    ) -> None:
        self.goal = goal
        self.leader = leader
        self.left = left
        self.broken = broken
        self.suits = suits
        self.is_first = is_first


@final
class Solver:
    """It plays for one team against all others. What it learns of one deal serves for the next."""

    def __init__(self, rules: RuleSet, team: int, goals: Goals) -> None:
        self.rules = rules
        self.deck = rules._deck
        self.goals = goals
        self.is_ours = [rules.team_of(seat) == team for seat in range(rules.players)]
        self.clockwise = rules._twice_round
        self.hands: tuple[int, ...] = ()
        self._suits: dict[int, _Suit] = {}
        self._answers: dict[object, dict[int, _Patterns]] = {}  # By the places that decided them.
        self._count = 0

    def worths(self, position: CardPlay, cards: list[int]) -> list[float]:
        """Of some cards that the seat on turn may play."""
        self.hands, self._suits = position.hands.held, {}
        left, worths = sum(self.hands) & position.unplayed, self.goals.worths
        suits, found = self._suits_of(left), [len(worths) // 2]
        for card in cards:
            led, low, high = position.led or self.deck.suit_of(card), 0, len(worths) - 1
            while low < high:
                # Most cards are worth the same as the last, which two questions can show.
                near = [each for each in (found[-1], found[-1] + 1) if low < each <= high]
                guess = near[0] if near else (low + high + 1) // 2
                goal = self.goals.at_least(worths[guess])
                trick = _Trick(
                    goal, position.leader, left, position.broken, suits, not position.won
                )
                is_met, _ = self._after(trick, position.turn, led, position.trick | card)
                low, high = (guess, high) if is_met else (low, guess - 1)
            found.append(low)
        return [worths[each] for each in found[1:]]

    def _suits_of(self, left: int) -> list[_Suit]:
        suits = []
        for mask in self.deck.suit_masks.values():
            if (cards := left & mask) not in self._suits:
                self._suits[cards] = _Suit(self.hands, cards, mask)
            suits.append(self._suits[cards])
        return suits

    def _after(self, trick: _Trick, seat: int, led: int, cards: int) -> Answer:
        """Once this seat has played, and these cards are on the table."""
        seat = self.clockwise[seat + 1]
        if seat != trick.leader:
            return self._choose(trick, seat, led, cards)
        best = winning_card(self.deck, led, cards)
        winner = holder(self.hands, best)
        goal = trick.goal.after[winner]
        is_met, ranks = goal is MET, 0
        if goal.after:
            broken = trick.broken or trick_breaks_spades(self.rules, led, cards)
            is_met, ranks = self._lead(goal, winner, trick.left ^ cards, broken)
        won_by_rank = cards & self.deck.suit_of(best) != best
        return is_met, ranks | best if won_by_rank else ranks

    def _lead(self, goal: Goal, leader: int, left: int, broken: bool) -> Answer:
        clubs, diamonds, hearts, trumps = suits = self._suits_of(left)
        rest = goal
        for seat, card in trumps.sure:
            rest = rest.after[seat]
            if not rest.after:
                return rest is MET, card
        key = leader, broken, clubs.lengths, diamonds.lengths, hearts.lengths, trumps.lengths
        holders = clubs.holders | diamonds.holders | hearts.holders | trumps.holders
        for places, patterns in self._answers.get(key, {}).items():
            for asked, is_met, depths in patterns.get(holders & places, ()):
                if asked.implies(goal) if is_met else goal.implies(asked):
                    return is_met, sum([suit.tops[depths[each]] for each, suit in enumerate(suits)])
        is_met, ranks = self._choose(_Trick(goal, leader, left, broken, suits, False), leader, 0, 0)
        places, depths = 0, []
        for suit in suits:
            deciding = ranks & suit.mask
            depths.append((suit.tops[-1] & -(deciding & -deciding)).bit_count())
            places |= (1 << suit.end) - (1 << suit.end - 2 * depths[-1])
        self._count += 1
        if self._count > _MOST_ANSWERS:
            self._answers, self._suits, self._count = {}, {}, 1
        patterns = self._answers.setdefault(key, {}).setdefault(places, {})
        patterns.setdefault(holders & places, []).append((goal, is_met, depths))
        return is_met, ranks

    def _choose(self, trick: _Trick, seat: int, led: int, cards: int) -> Answer:
        hand, is_ours = self.hands[seat] & trick.left, self.is_ours[seat]
        legal = playable_cards(self.rules, hand, led, trick.broken, trick.is_first)
        all_ranks = refuted = 0
        for run in self._best_first(trick, seat, led, cards, legal):
            if run & refuted == run:
                continue
            card, suit = run & -run, self.deck.suit_of(run)
            is_met, ranks = self._after(trick, seat, led or suit, cards | card)
            if is_met == is_ours:
                return is_met, ranks
            ranks |= card if ranks & run else 0  # The rest of the run fails only while it is one.
            all_ranks, deciding = all_ranks | ranks, ranks & suit
            too_low = suit & (deciding & -deciding) - 1
            refuted |= too_low if card & too_low else 0
        return not is_ours, all_ranks

    def _best_first(self, trick: _Trick, seat: int, led: int, cards: int, legal: int) -> list[int]:
        """By who would probably win the trick. A lead should leave its foes few choices."""
        suits = [suit for suit in trick.suits if suit.mask & legal]
        if len(suits) == 1 and len(suits[0].runs[seat]) == 1:
            return suits[0].runs[seat]
        after, sign, order = trick.goal.after, -1 if self.is_ours[seat] else 1, []
        thrift = 1 if self._wants_trick(trick, seat) else -1
        for suit in suits:
            rivals, replies = self._replies(trick, seat, led or suit.mask)
            for run in suit.runs[seat]:
                if run & legal:
                    best = winning_card(self.deck, led or suit.mask, cards | rivals | run)
                    height = (suit.tops[-1] & run - 1).bit_count() / (len(suit.tops) - 1)
                    height += suit.mask == self.deck.spades
                    hope = after[holder(self.hands, best)].hope
                    order.append((sign * hope, thrift * height + (0 if led else replies), run))
        return [run for _, _, run in sorted(order)]

    def _replies(self, trick: _Trick, seat: int, led: int) -> tuple[int, int]:
        """The cards that the seats to come would like to play, and the choices that foes have."""
        cards = choices = 0
        other = self.clockwise[seat + 1]
        while other != trick.leader:
            hand = self.hands[other] & trick.left
            if self._wants_trick(trick, other):
                cards |= 1 << (hand & led or hand & self.deck.spades).bit_length() >> 1
            else:
                cards |= hand & led & -(hand & led)
            if self.is_ours[other] != self.is_ours[seat]:
                choices += (hand & led or hand).bit_count()
            other = self.clockwise[other + 1]
        return cards, choices

    def _wants_trick(self, trick: _Trick, seat: int) -> bool:
        return (trick.goal.after[seat].hope < trick.goal.hope) != self.is_ours[seat]
