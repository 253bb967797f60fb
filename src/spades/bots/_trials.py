"""How the hard bot chooses: it tries each move on many likely deals of the unseen cards.

`Evidence` says how well a hand fits the way that a seat has bid and played, and `likely_deals`
draws deals in proportion to that. `Trials` has medium bots play each deal out after each move, and
takes the team's chance of winning the match as the result. Every move is tried on the same deals,
so that their luck cancels when two moves are compared.
"""

from collections.abc import Callable
from functools import partial
from math import fsum, hypot, sqrt
from random import Random
from typing import Final, TypeAlias

from spades import Bid, Card, Phase, PlayerView
from spades._game.card_play import Hands, card_play_at
from spades._rulebook.bidding import bidding_order, is_thrown_in, passing_order
from spades._rulebook.play import first_leader, playable_cards, trick_breaks_spades
from spades.bots._bidding import guess_at_bid, stake_after, tricks_suggested
from spades.bots._counting import (
    Memory,
    above,
    lowest,
    memory_before_plays,
    memory_of,
    plays_on_record,
    upward,
)
from spades.bots._hand_strength import appraiser_for, is_worth_keeping
from spades.bots._tactics import choose_card, play_out
from spades.bots._unseen import Unseen, index_below
from spades.bots._winning_chance import Stake, logistic, stake_of, winning_chance, worth_after
from spades.solver._search import GoalGraph, Solver, TricksWon

_BATCH: Final = 20  # After each batch of so many deals, the moves that are far behind are dropped.
_ENDING: Final = 5  # With so few tricks left between two teams, each deal is solved as well.
_SOLVED: Final = 0.5  # The share of a result that then comes from the solver.
_UPSET: Final = 0.35  # How often a doubtful Nil that gets past medium would fall to better play.

# These are in standard errors of the difference between two moves.
_OUTCLASSED: Final = 2.0  # A move that is so far behind the best is dropped.
_CONVINCING: Final = 0.8  # The best move must be so far ahead of the medium bot's to replace it.

# These say how people are taken to bid and play.
_BID_SPREAD: Final = 0.7  # How far, in tricks, a hand tends to be from what its bid suggests.
_NIL_SHARPNESS: Final = 1.5  # How quickly players turn to Nil as its log odds pass zero.
_UNWANTED: Final = 0.2  # The odds of drawing a card not worth keeping, beside one that is.
_WHIM: Final = 0.4  # How often a player picks a card of a suit without the medium bot's reasons.
_NIL_WHIM: Final = 0.1  # How often a Nil bidder does.
_LAZY: Final = 0.4  # The share of those picks that are just the lowest card.
# A deal is this much less likely if medium would have played another suit than the seat did.
_PASSED_OVER: Final = 0.5

_WARM_UP: Final = 4  # The first deals of a walk are too close to its random start to be used.

BidOrCard: TypeAlias = Bid | Card


class Trials:
    """The results of trying one seat's moves. Each instance serves for a single choice.

    The `instinct` that its methods take is the move that the medium bot would make.
    """

    def __init__(self, view: PlayerView, seat: int, rng: Random, samples: int) -> None:
        rules = view.rules
        self.view = view
        self.seat = seat
        self.rng = rng
        self.samples = samples
        self.team = rules.team_of(seat)
        self.stake = stake_of(view)
        self.played = rules._deck.mask(view.played)
        self.unseen = Unseen(view)
        self.evidence = evidence_of(self.unseen)
        self.memory = memory_of(view) if view.phase is Phase.PLAYING else None
        self.results: dict[BidOrCard, list[float]] = {}  # Each move's worth on each deal so far.
        self._memories: dict[Stake, Memory] = {}
        self._worths: dict[tuple[Stake, TricksWon], float] = {}
        self.solver: Solver | None = None
        if self.memory and self.memory.tricks_left <= _ENDING and rules.teams == 2:
            worth: Callable[[TricksWon], float] = partial(self._worth, self.stake)
            goals = GoalGraph(view.tricks_won, self.memory.tricks_left, worth)
            self.solver = Solver(rules, self.team, goals)

    def best_move(self, instinct: BidOrCard) -> BidOrCard:
        """Choose the medium bot's move, unless another does clearly better."""
        moves = list(dict.fromkeys(self._stand_ins(instinct).values()))
        results = self.results = {move: [] for move in moves}
        best = instinct
        while len(moves) > 1 and self._try_more(moves):
            best = max(moves, key=lambda move: fsum(results[move]))
            moves = [
                move for move in moves if not _is_ahead(results[best], results[move], _OUTCLASSED)
            ]
            if instinct not in moves:
                instinct = best
        return best if _is_ahead(results[best], results[instinct], _CONVINCING) else instinct

    def worths(self, instinct: BidOrCard) -> dict[BidOrCard, float]:
        """Estimate the worth of every move, starting with the one that `best_move` chooses.

        That one is tried on all the deals. Each other is judged by how far it fell short of it.
        """
        best = self.best_move(instinct)
        while self._try_more([best]):
            pass
        top = self.results[best]
        worths = {best: fsum(top) / len(top)}
        for move, stand_in in self._stand_ins(instinct).items():
            worths[move] = worths[best] - _shortfall(top, self.results[stand_in])
        return dict(sorted(worths.items(), key=lambda pair: -pair[1]))

    def _stand_ins(self, instinct: BidOrCard) -> dict[BidOrCard, BidOrCard]:
        """Map each move to the one tried for it. Cards that no rival card divides play alike."""
        view, deck = self.view, self.view.rules._deck
        if not isinstance(instinct, Card):
            return {bid: bid for bid in (instinct, *view.legal_bids)}
        hand = deck.mask(view.hand or ())
        rivals = self.memory.rivals(hand) if self.memory else deck.everything ^ hand
        runs: dict[tuple[int, int], Card] = {}  # By their suit and the next rival card above them.
        stand_ins: dict[BidOrCard, BidOrCard] = {}
        for card in instinct, *view.legal_cards:
            suit = deck.suit_of(deck.bit[card])
            run = suit, lowest(above(deck.bit[card], rivals & suit))
            stand_ins[card] = runs.setdefault(run, card)
        return stand_ins

    def _try_more(self, moves: list[BidOrCard]) -> bool:
        """Try some moves on one more batch of deals, and say whether any samples were left."""
        count = min(self.samples - len(self.results[moves[0]]), _BATCH)
        for hands in likely_deals(self.unseen, self.evidence, self.rng, count) if count else []:
            if self.memory:
                worths = self._try_cards(self.memory, hands, moves)
            else:
                worths = [self._try_bid_or_pass(list(hands), move) for move in moves]
            for move, worth in zip(moves, worths, strict=True):
                self.results[move].append(worth)
        return count > 0

    def _try_cards(
        self, memory: Memory, held: tuple[int, ...], moves: list[BidOrCard]
    ) -> list[float]:
        view, hands = self.view, Hands(self.view.rules, held)
        cards = [hands.deck.bit[move] for move in moves if isinstance(move, Card)]
        play = card_play_at(
            hands, view.leader or 0, self.played, view.tricks_won, view.spades_broken, view.trick
        )
        worths = [self._worth(self.stake, play_out(memory, play, card)) for card in cards]
        if self.solver is None:
            return worths
        # Medium players err, and perfect ones see too much. The truth lies between.
        solved = self.solver.worths(play, cards)
        return [worth + _SOLVED * (solved[each] - worth) for each, worth in enumerate(worths)]

    def _try_bid_or_pass(self, hands: list[int], move: BidOrCard) -> float:
        """Finish the bidding and the passes from this move on, and then play the hand out."""
        view, rules, stake, card = self.view, self.view.rules, self.stake, 0
        if isinstance(move, Card):
            card = rules._deck.bit[move]
        else:
            guess: Callable[[int], tuple[int, int]] = partial(guess_at_bid, rules, hands)
            stake = stake_after(view, self.seat, move, view.hand is None, guess)
        if is_thrown_in(rules, stake.bids):
            return winning_chance(rules, stake.standing, self.team)

        givers = passing_order(rules, stake.bids, bidding_order(rules, view.dealer))
        for giver in givers[sum(view.pass_counts) :]:
            is_nil = rules.is_nil(stake.bids[giver])
            card = card or appraiser_for(rules).card_to_pass(hands[giver], is_nil)
            for seat in rules.seats_of(rules.team_of(giver)):
                hands[seat] ^= card  # It leaves the giver's hand, and joins the partner's.
            card = 0

        if stake not in self._memories:
            self._memories[stake] = memory_before_plays(view, stake)
        held = tuple(hands)
        play = card_play_at(Hands(rules, held), first_leader(rules, view.dealer, stake.bids, held))
        tricks = play_out(self._memories[stake], play)
        worth = self._worth(stake, tricks)
        if move in rules._nil_bids and not tricks[self.seat]:
            # Medium bots let too many Nils through, so a made one is doubted as its cards deserve.
            broken = (*tricks[: self.seat], 1, *tricks[self.seat + 1 :])
            doubt = logistic(-appraiser_for(rules).nil_odds(held[self.seat]))
            worth += _UPSET * doubt * (self._worth(stake, broken) - worth)
        return worth

    def _worth(self, stake: Stake, tricks: TricksWon) -> float:
        key = stake, tricks
        if key not in self._worths:
            self._worths[key] = worth_after(self.view.rules, stake, tricks, self.team)
        return self._worths[key]


def _gaps(first: list[float], second: list[float]) -> tuple[float, float]:
    """Sum the first move's leads over the second, and their squares, on the second's deals."""
    total = squares = 0.0
    for deal, result in enumerate(second):
        gap = first[deal] - result
        total += gap
        squares += gap * gap
    return total, squares


def _is_ahead(first: list[float], second: list[float], standard_errors: float) -> bool:
    """Say whether one move beat another by more than luck would give two equal moves."""
    total, squares = _gaps(first, second)
    return total > standard_errors * sqrt(squares)


def _shortfall(chosen: list[float], other: list[float]) -> float:
    """Estimate how much worse a move is than the chosen one, given that it is no better.

    The other move may have done a little better by luck, so the gap that was measured may be below
    zero. This curve bends it smoothly, so that it stays above zero and still rises with the gap. It
    hardly changes a gap that is large beside its standard error.
    """
    total, squares = _gaps(chosen, other)
    if not squares:
        return 0.0
    error = sqrt(max(squares - total * total / len(other), 0.0))
    return (total + hypot(total, error)) / 2 / len(other)


class Evidence:
    """How well a hand fits what one seat has done. No hand is ruled out, since people vary."""

    def __init__(self, unseen: Unseen, seat: int) -> None:
        view, rules = unseen.view, unseen.view.rules
        is_player = seat < rules.players  # The last of the hands is the cards that no seat holds.
        bid = view.bids[seat] if is_player else None
        self.rules = rules
        self.seat = seat
        self.known = unseen.known[seat]
        self.appraiser = appraiser_for(rules)
        self.is_nil = bid in rules._nil_bids
        self.suggested = tricks_suggested(rules, bid, False)
        # A bid tells of a hand if it was a choice made face up, and the whole hand can be rebuilt.
        self.is_bid_telling = (
            bid is not None
            and (self.is_nil or not rules.bids_count_spades)
            and not view.bid_unseen[seat]
            and len(view.played) == rules.players * sum(view.tricks_won)
        )
        # In a draw, a seat ends with few of the cards that it would have discarded.
        lookups, drawn = self.appraiser.lookups, unseen.cards if rules._draws and is_player else 0
        self.unwanted = sum([card for card in upward(drawn) if not is_worth_keeping(lookups, card)])
        # Each card that it played, with the memory before that and whether spades were broken.
        self.plays: list[tuple[int, Memory, bool]] = []
        self._holdings: dict[int, float] = {}

    def fit(self, hand: int) -> float:
        """Say how likely the seat was to do as it did with this hand, up to a constant factor."""
        fit = self._fit_to_bid(hand) if self.is_bid_telling else 1.0
        # Each suit is judged apart from the others, so that its answers can be used again.
        for suit in self.appraiser.lookups.suits if self.plays or self.unwanted else []:
            holding = hand & suit
            if (known := self._holdings.get(holding)) is None:
                known = self._holdings[holding] = self._fit_to_plays(holding)
            fit *= known
        return fit

    def _fit_to_bid(self, hand: int) -> float:
        if self.is_nil:
            return logistic(_NIL_SHARPNESS * self.appraiser.nil_odds(hand))
        miss = (self.appraiser.tricks(hand) - self.suggested) / _BID_SPREAD
        return (1 + miss * miss / 8) ** -4  # This is a bell curve with heavy tails.

    def _fit_to_plays(self, holding: int) -> float:
        """Ask whether the medium bot would have made each play, with these cards of a suit."""
        fit = _UNWANTED ** (holding & self.unwanted).bit_count()
        for card, memory, broken in self.plays:
            held, led = holding & memory.unplayed, memory.led if memory.on_table else 0
            legal = playable_cards(self.rules, held | card, led, broken, False)
            if legal == card or not legal & card:
                continue  # This suit gave it no choice.
            hand = held | self.known & memory.unplayed
            is_usual = choose_card(memory, self.seat, hand, legal) == card
            if card & held:
                whim = _NIL_WHIM if memory.nil_alive[self.seat] else _WHIM
                by_whim = _LAZY * (card == lowest(legal)) + (1 - _LAZY) / legal.bit_count()
                fit *= (1 - whim) * is_usual + whim * by_whim
            elif not is_usual:
                fit *= _PASSED_OVER
        return fit


def evidence_of(unseen: Unseen) -> list[Evidence]:
    """Gather the evidence about each hand, by going through the plays on record."""
    view = unseen.view
    evidence = [Evidence(unseen, seat) for seat in range(len(unseen.rooms))]
    if plays := plays_on_record(view):
        memory = memory_before_plays(view, stake_of(view))
        # If the record starts late, spades are taken to have been broken before it, if at all.
        broken = view.spades_broken and unseen.anonymous != 0
        for seat, card in plays:
            evidence[seat].plays.append((card, memory.copy(), broken))
            memory.note_card(seat, card)
            broken = broken or trick_breaks_spades(view.rules, memory.led, card)
    return evidence


def likely_deals(
    unseen: Unseen, evidence: list[Evidence], rng: Random, count: int
) -> list[tuple[int, ...]]:
    """Draw deals in proportion to how well they fit the evidence, by Metropolis sampling.

    It walks from a random deal. Each unseen card in turn is swapped with another, and a swap that
    fits less well is kept only by chance. The deal after each such round is one of the results.
    """
    hands, allowed, deals = unseen.deal(rng), unseen.allowed, []
    fits = [evidence[seat].fit(hand) for seat, hand in enumerate(hands)]
    cards = [card for hand in hands for card in upward(hand & unseen.cards)]
    holders = [seat for seat, room in enumerate(unseen.rooms) for _ in range(room)]
    counted_suit = unseen.view.rules._deck.spades if unseen.splits else 0
    for _ in range(_WARM_UP + count):
        for place, seat in enumerate(holders):
            other_place = index_below(rng, len(cards))
            other, card, other_card = holders[other_place], cards[place], cards[other_place]
            if other == seat or not card & allowed[other] or not other_card & allowed[seat]:
                continue
            pair = card | other_card
            if pair & counted_suit and pair & ~counted_suit:
                continue  # It would change the number of spades that a bid has stated.
            fit = evidence[seat].fit(hands[seat] ^ pair)
            other_fit = evidence[other].fit(hands[other] ^ pair)
            if rng.random() * fits[seat] * fits[other] <= fit * other_fit:
                cards[place], cards[other_place] = other_card, card
                hands[seat] ^= pair
                hands[other] ^= pair
                fits[seat], fits[other] = fit, other_fit
        deals.append(tuple(hands[:-1]))
    return deals[_WARM_UP:]
