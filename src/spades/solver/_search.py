"""Best play for the rest of a hand, with every card open."""

# Theory of operation
# ===================
#
# One team plays against all the others, for a worth that depends only on how many tricks each seat
# ends with. Nils and bags make that worth rise and fall with the tricks, so it is not enough to
# count them, as a bridge solver does. A card is a bit of the deck, and a set of cards is a mask.
# Within a suit the higher bit wins, so `cards & -cards` is the lowest of some cards, `card - 1` is
# all that are lower than a card, and `-card` is the rest.
#
# 1. The search answers only yes or no: can the team make sure of at least this worth? Such a
#    question is a `Goal`. `Solver.worths` finds a card's worth by asking a few of them.
#
# 2. `GoalGraph` works out beforehand what is left of each goal once each seat has won a trick. So
#    the search never scores a hand. It follows `goal.after[winner]` until it reaches `MET` or
#    `MISSED`, and two orders of play that leave the same need reach the same `Goal` object.
#
# 3. Three methods call each other down the tree. `_start_trick` asks the leader to `_choose`, which
#    tries a seat's cards until one gives the answer that its side wants, and has the next seat
#    choose after each. After the last seat, `_end_trick` finds the winner and starts again.
#
# 4. Every answer comes with its deciding cards: those that won a trick by their rank. The answer
#    holds for any deal with the same suit lengths in which those cards, and all higher ones, lie in
#    the same hands. `_start_trick` stores it for all such deals at once, which is known as
#    partition search. A goal that is met also answers for every easier goal, and one that is missed
#    for every harder one.
#
# 5. The order in which cards are tried changes only the speed. Ranking them costs as much as
#    trying them, so `_ranked` is asked only the first time that a seat has those cards to choose
#    from. The order is then kept, and a card that works moves to its front.
#
# What is legal, who wins a trick and what breaks spades all come from the rulebook.

from collections.abc import Callable
from typing import Final, TypeAlias, final

from spades._game.card_play import CardPlay
from spades._rulebook.play import holder, playable_cards, trick_breaks_spades, winning_card
from spades._ruleset import RuleSet

_MOST_ANSWERS: Final = 250_000  # Beyond this, all are forgotten. So many take about 100 MB.
_ANY: Final = -1  # The mask with every bit set.

TricksWon: TypeAlias = tuple[int, ...]
"""The tricks that each seat has won."""


@final
class Goal:
    """What the team still needs from the tricks that are left."""

    def __init__(self, after: "list[Goal]", hope: float) -> None:
        self.after = after  # What is left of it once each seat has won a trick. Empty if settled.
        self.hope = hope  # How often it would be met if the tricks fell at random.
        self._implied: dict[Goal, bool] = {}

    def implies(self, other: "Goal") -> bool:
        """Say whether every way of meeting this goal meets the other too."""
        if self is other or not self.after or not other.after:
            return self is other or self is MISSED or other is MET
        if other not in self._implied:
            self._implied[other] = all(map(Goal.implies, self.after, other.after))
        return self._implied[other]


MET: Final = Goal([], 1.0)
MISSED: Final = Goal([], 0.0)


@final
class GoalGraph:
    """The worths that a hand can still have, and the goal of reaching each of them."""

    def __init__(
        self, won: TricksWon, tricks_left: int, worth: Callable[[TricksWon], float]
    ) -> None:
        # The ways to share the tricks are numbered afresh after each trick. `_steps[n][way][seat]`
        # is the number that a way has after trick n, if that seat wins it.
        self._steps: list[list[list[int]]] = []
        ways = {won: 0}
        for _ in range(tricks_left):
            earlier, ways = ways, {}
            self._steps.append(
                [[ways.setdefault(way, len(ways)) for way in _one_more(each)] for each in earlier]
            )
        self._final_worths = [worth(way) for way in ways]
        self.worths = sorted(set(self._final_worths))
        # Goals that lead to the same goals are one. If they all lead to MET, that one is MET.
        self._by_after: dict[tuple[Goal, ...], Goal] = {
            (end,) * len(won): end for end in (MET, MISSED)
        }
        self._by_worth: dict[float, Goal] = {}

    def at_least(self, worth: float) -> Goal:
        """Give the goal of ending with this worth or more. It is built from the last trick back."""
        if worth not in self._by_worth:
            goals = [MET if each >= worth else MISSED for each in self._final_worths]
            for step in reversed(self._steps):
                goals = [self._leading_to([goals[way] for way in ways]) for ways in step]
            self._by_worth[worth] = goals[0]
        return self._by_worth[worth]

    def _leading_to(self, after: list[Goal]) -> Goal:
        key = tuple(after)
        if key not in self._by_after:
            self._by_after[key] = Goal(after, sum([goal.hope for goal in after]) / len(after))
        return self._by_after[key]


def _one_more(won: TricksWon) -> list[TricksWon]:
    """List the tricks won after one more, for each seat that might win it."""
    return [(*won[:seat], count + 1, *won[seat + 1 :]) for seat, count in enumerate(won)]


Answer: TypeAlias = tuple[bool, int]
"""Whether a goal is met, and the deciding cards."""

_Stored: TypeAlias = tuple[Goal, bool, list[int]]
"""A goal, whether it is met, and how many of the top cards of each suit that rests on."""


@final
class _Suit:
    """How the unplayed cards of one suit lie between two tricks."""

    def __init__(self, hands: tuple[int, ...], cards: int, suit: int) -> None:
        self.lengths = bytes([(hand & cards).bit_count() for hand in hands])
        self.tops = [0]  # No card, the highest card, the highest two, and so on.
        # The seat of each card from the highest down, in two bits each, from bit `end` down. Each
        # suit has a range of bits of its own, so that the four can be joined in one number.
        self.holders = 0
        self.end = 2 * suit.bit_length()
        # If the suit is trumps, these are the cards that cannot fail to win, each with its seat.
        self.certain: list[tuple[int, int]] = []
        beaten = [0] * len(hands)
        while cards:
            card = 1 << cards.bit_length() - 1
            seat, cards = holder(hands, card), cards ^ card
            self.holders |= seat << self.end - 2 * len(self.tops)
            # Each higher card in another hand can beat one of this seat's.
            if beaten[seat] < (self.tops[-1] & ~hands[seat]).bit_count():
                beaten[seat] += 1
            else:
                self.certain.append((seat, card))
            self.tops.append(self.tops[-1] | card)


@final
class _Lead:
    """How things stood when a trick was led, which all the plays to it share."""

    def __init__(self, goal: Goal, leader: int, left: int, broken: bool, is_first: bool) -> None:
        self.goal = goal
        self.leader = leader
        self.left = left  # The cards in all the hands.
        self.broken = broken
        self.is_first = is_first


@final
class Solver:
    """The search for one team against all others. What it learns of one deal serves the next."""

    def __init__(self, rules: RuleSet, team: int, goals: GoalGraph) -> None:
        self.rules = rules
        self.deck = rules._deck
        self.goals = goals
        self.is_ours = [rules.team_of(seat) == team for seat in range(rules.players)]
        self.clockwise = rules._twice_round
        self.suit_masks = list(self.deck.suit_masks.values())
        self.hands: tuple[int, ...] = ()
        self._suits: dict[int, _Suit] = {}  # By the cards that are left in the suit.
        self._orders: dict[tuple[int, int], list[int]] = {}  # By the legal cards and the suit led.
        # The keys are the leader with the suits' lengths, then the bits of `holders` that an answer
        # rests on, and then the values of those bits.
        self._answers: dict[object, dict[int, dict[int, list[_Stored]]]] = {}
        self._answer_count = 0

    def worths(self, play: CardPlay, cards: list[int]) -> list[float]:
        """Find the worth that best play leads to after each of these cards of the seat on turn."""
        self.hands, self._suits = play.hands.held, {}
        left, worths = sum(self.hands) & play.unplayed, self.goals.worths
        found = [len(worths) // 2]
        for card in cards:
            # This is a binary search among the worths, which starts from that of the last card.
            # Most cards are worth the same as the last, and two questions then show it.
            low, high = 0, len(worths) - 1
            while low < high:
                near = [each for each in (found[-1], found[-1] + 1) if low < each <= high]
                guess = near[0] if near else (low + high + 1) // 2
                goal = self.goals.at_least(worths[guess])
                lead = _Lead(goal, play.leader, left, play.broken, not play.won)
                is_met, _ = self._choose(lead, play.turn, play.led, play.trick, card)
                low, high = (guess, high) if is_met else (low, guess - 1)
            found.append(low)
        return [worths[each] for each in found[1:]]

    def _start_trick(self, goal: Goal, leader: int, left: int, broken: bool) -> Answer:
        """Answer between two tricks: from the certain trumps, from the store, or by a search."""
        suits = []
        for mask in self.suit_masks:
            suits.append(self._suits.get(left & mask) or self._new_suit(left & mask, mask))
        clubs, diamonds, hearts, trumps = suits
        rest = goal
        for seat, card in trumps.certain:
            rest = rest.after[seat]
            if not rest.after:
                return rest is MET, card

        key = leader, broken, clubs.lengths, diamonds.lengths, hearts.lengths, trumps.lengths
        holders = clubs.holders | diamonds.holders | hearts.holders | trumps.holders
        for bits, by_holders in self._answers.get(key, {}).items():
            for asked, is_met, depths in by_holders.get(holders & bits, ()):
                if asked is goal or (asked.implies(goal) if is_met else goal.implies(asked)):
                    deciding = clubs.tops[depths[0]] | diamonds.tops[depths[1]]
                    return is_met, deciding | hearts.tops[depths[2]] | trumps.tops[depths[3]]

        is_met, deciding = self._choose(_Lead(goal, leader, left, broken, False), leader, 0, 0)
        bits, depths = 0, []
        for suit in suits:
            in_suit = deciding & suit.tops[-1]
            # The answer rests on the suit's lowest deciding card, and on all that are above it.
            depths.append((suit.tops[-1] & -(in_suit & -in_suit)).bit_count())
            bits |= (1 << suit.end) - (1 << suit.end - 2 * depths[-1])
        self._answer_count += 1
        if self._answer_count > _MOST_ANSWERS:
            self._answers, self._orders, self._suits, self._answer_count = {}, {}, {}, 1
        by_holders = self._answers.setdefault(key, {}).setdefault(bits, {})
        by_holders.setdefault(holders & bits, []).append((goal, is_met, depths))
        return is_met, deciding

    def _new_suit(self, cards: int, mask: int) -> _Suit:
        suit = self._suits[cards] = _Suit(self.hands, cards, mask)
        return suit

    def _choose(self, lead: _Lead, seat: int, led: int, trick: int, among: int = _ANY) -> Answer:
        """Answer with this seat to play one of some cards. One that works for it is enough."""
        hand, is_ours = self.hands[seat] & lead.left, self.is_ours[seat]
        untried = among & playable_cards(self.rules, hand, led, lead.broken, lead.is_first)
        order = self._orders.get((untried, led))
        if order is None:
            order = self._orders[untried, led] = self._ranked(lead, seat, led, trick, untried)
        rivals, next_seat, all_deciding = lead.left ^ hand, self.clockwise[seat + 1], 0
        for choice in order:
            if not choice & untried:
                continue
            # A run is the cards of a suit that no other seat's card divides. They all play alike,
            # so only the lowest is tried.
            suit, higher, lower = self.deck.suit_of(choice), rivals & -choice, rivals & (choice - 1)
            run = hand & suit & ((higher & -higher) - 1) & -(1 << lower.bit_length())
            card = run & -run
            if next_seat == lead.leader:
                is_met, deciding = self._end_trick(lead, led, trick | card)
            else:
                is_met, deciding = self._choose(lead, next_seat, led or suit, trick | card)
            if is_met == is_ours:
                if choice != order[0]:
                    order.remove(choice)
                    order.insert(0, choice)
                return is_met, deciding
            if deciding & run:
                # The rest of the run fails too. Marking this card as deciding lets that answer be
                # reused only where the run is unbroken.
                deciding |= card
            all_deciding |= deciding
            # If this card was too low to decide anything, all others that are as low fail too.
            in_suit = deciding & suit
            too_low = suit & ((in_suit & -in_suit) - 1)
            untried &= ~(too_low | run) if card & too_low else ~run
        return not is_ours, all_deciding

    def _end_trick(self, lead: _Lead, led: int, trick: int) -> Answer:
        """Answer once every seat has played to a trick."""
        best = winning_card(self.deck, led, trick)
        winner = holder(self.hands, best)
        goal = lead.goal.after[winner]
        is_met, deciding = goal is MET, 0
        if goal.after:
            broken = lead.broken or trick_breaks_spades(self.rules, led, trick)
            is_met, deciding = self._start_trick(goal, winner, lead.left ^ trick, broken)
        won_by_rank = trick & self.deck.suit_of(best) != best
        return is_met, deciding | best if won_by_rank else deciding

    def _ranked(self, lead: _Lead, seat: int, led: int, trick: int, legal: int) -> list[int]:
        """Order a seat's cards by how well the probable winner of the trick suits its side.

        Among equals it prefers to win cheaply, to lose with a high card, and to lead a suit in
        which the other side has few choices.
        """
        after, sign, order = lead.goal.after, -1 if self.is_ours[seat] else 1, []
        thrift = 1 if self._wants_trick(lead, seat) else -1
        for suit in self.suit_masks:
            if not (cards := legal & suit):
                continue
            replies, choices = self._replies(lead, seat, led or suit)
            left = lead.left & suit
            while cards:
                card = cards & -cards
                cards ^= card
                best = winning_card(self.deck, led or suit, trick | replies | card)
                hope = after[holder(self.hands, best)].hope
                height = (left & (card - 1)).bit_count() / left.bit_count()
                height += suit == self.deck.spades
                order.append((sign * hope, thrift * height + (0 if led else choices), card))
        return [card for _, _, card in sorted(order)]

    def _replies(self, lead: _Lead, seat: int, led: int) -> tuple[int, int]:
        """Guess the cards that the later seats will play, and count the other side's choices."""
        cards = choices = 0
        other = self.clockwise[seat + 1]
        while other != lead.leader:
            hand = self.hands[other] & lead.left
            if self._wants_trick(lead, other):  # It plays its highest card, or its highest trump.
                # Shifting up and then down gives the highest bit, or 0 if there is none.
                cards |= 1 << (hand & led or hand & self.deck.spades).bit_length() >> 1
            else:  # It plays its lowest card of the suit.
                cards |= hand & led & -(hand & led)
            if self.is_ours[other] != self.is_ours[seat]:
                choices += (hand & led or hand).bit_count()
            other = self.clockwise[other + 1]
        return cards, choices

    def _wants_trick(self, lead: _Lead, seat: int) -> bool:
        return (lead.goal.after[seat].hope < lead.goal.hope) != self.is_ours[seat]
