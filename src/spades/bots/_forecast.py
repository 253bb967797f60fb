"""How a hand may turn out after a bid, going by the bidder's cards and the bids so far."""

from collections.abc import Callable, Sequence
from math import exp, fsum
from typing import NamedTuple

from spades import NIL, Bid, PlayerView, RuleSet
from spades._rulebook.bidding import bidding_order, contract_of, known_to, open_bids
from spades.bots._appraisal import appraiser_for
from spades.bots._prospects import Stake, logistic, standing_of, worth_after

# These are in tricks, and were tuned by play on duplicate deals.
_SPREAD = 1.1  # The standard deviation of a team's tricks around the estimate.
_UNSEEN_SPREAD = 1.2  # The same for what a hand that nobody has seen adds to that.
_SLACK = 0.6  # What a player tends to take beyond the bid.
_NIL_TRICKS = 1.0  # What a hand that bids Nil would have taken. The others share it.
_COVER = 0.5  # What falls to the partner of a Nil beyond the estimate.
_INFERENCE = 0.3  # What is lost for each trick that the others bid beyond their share.
_CREDIBLE = 4.0  # Bids further beyond their share than this say no more about the cards.
_SPADE_TRICKS = 0.7  # What each spade adds, where a bid only counts them.

# These are the log odds of a Nil.
_CHOSEN_NIL = 1.1  # One that another player chose to bid.
_UNSEEN_NIL = -1.8  # One bid on any hand at all: blind, or forced by Suicide.
_PER_CARD_PASSED = 0.9
_TEMPTING_NIL = 0.9  # A hand with better odds than these will bid one.
_NIL_CAUTION = 0.6  # Taken off a seen hand's, since good defenders break more Nils than the fit's.

_NEGLIGIBLE = 0.002  # Numbers of tricks less likely than this, beside the likeliest, are left out.


class Strength(NamedTuple):
    """What a bidder knows of its own hand."""

    tricks: float
    nil_odds: float
    certain: int | None
    """The tricks that it cannot fail to take. None while it is face down."""


def unseen_nil_odds(rules: RuleSet, bid: Bid) -> float:
    return _UNSEEN_NIL + _PER_CARD_PASSED * rules.pass_size(bid) - 2 * (not rules.has_partners)


def tricks_behind(rules: RuleSet, bid: Bid | None, unseen: bool) -> float:
    """The tricks that the hand of a player who made this bid is likely to be worth."""
    average = rules.tricks_per_hand / rules.players
    if unseen or not isinstance(bid, int):
        return average
    if bid in rules._nil_bids:
        return _NIL_TRICKS
    if rules.bids_count_spades:
        return average + _SPADE_TRICKS * (bid - rules._deck.spades.bit_count() / rules._shares)
    return bid + _SLACK


def guess_at_bid(rules: RuleSet, hands: Sequence[int], seat: int) -> tuple[int, int]:
    """What a seat would like to bid, at a glance, and the spades that it holds."""
    appraiser, hand = appraiser_for(rules), hands[seat]
    wants_nil = appraiser.nil_odds(hand) > _TEMPTING_NIL and rules.nil_bonus is not None
    bid = NIL if wants_nil else max(round(appraiser.tricks(hand) - _SLACK), 1)
    return bid, (hand & rules._deck.spades).bit_count()


def stake_after(
    view: PlayerView, seat: int, own: Bid, is_unseen: bool, guess: Callable[[int], tuple[int, int]]
) -> Stake:
    """The hand after a seat's bid, if each seat to come bids as near to a guess as it may."""
    rules, bids, unseen = view.rules, list(view.bids), list(view.bid_unseen)
    bids[seat], unseen[seat] = own, is_unseen
    for other in bidding_order(rules, view.dealer):
        if bids[other] is None:
            wanted, spades = guess(other)
            known = known_to(rules, other, bids, spades)
            wanted = max(wanted, int(known[1] in rules._nil_bids))  # No Nil beside the partner's.
            bids[other] = _nearest(wanted, open_bids(rules, *known))
            unseen[other] = is_unseen and other == rules._partners[seat] and view.face_down[other]
    return Stake(standing_of(view), tuple([bid or NIL for bid in bids]), tuple(unseen))


def _nearest(wanted: int, moves: Sequence[object]) -> int:
    if wanted in moves:
        return wanted
    numbers = [move for move in moves if isinstance(move, int)]
    return min(numbers, key=lambda bid: (bid == NIL, abs(bid - wanted)), default=wanted)


class Forecast:
    def __init__(self, view: PlayerView, seat: int, strength: Strength) -> None:
        rules = view.rules
        self.view, self.seat, self.strength = view, seat, strength
        self.partner = partner = rules.partner_of(seat)
        self.partner_bid = None if partner is None else view.bids[partner]
        share = (rules.tricks_per_hand - strength.tricks) / (rules.players - 1)
        self.behind = {
            other: tricks_behind(rules, bid, view.bid_unseen[other])
            for other, bid in enumerate(view.bids)
            if bid is not None
        }
        surprise = fsum([tricks - share for tricks in self.behind.values()])
        surprise = min(surprise, _CREDIBLE)
        self.tricks = strength.tricks - _INFERENCE * surprise
        self.share = share - _INFERENCE * surprise
        """The tricks to expect from each seat that has yet to bid."""

    def worth(self, bid: Bid) -> float:
        """The team's chance of winning the match after this bid."""
        stake, team = self._stake(bid), self.view.rules.team_of(self.seat)
        nils, total = self._nil_results(stake), 0.0
        for taken, likelihood in self._team_tricks(stake):
            for broken, chance in nils:
                tricks = self._share_out(stake, taken, broken)
                total += likelihood * chance * worth_after(self.view.rules, stake, tricks, team)
        return total

    def nil_features(self) -> list[tuple[str, float]]:
        """What the bids so far mean for this seat's Nil."""
        return [
            (
                "partner's strength" if seat == self.partner else "rivals' strength",
                tricks - self.share,
            )
            for seat, tricks in self.behind.items()
        ]

    def _stake(self, own: Bid) -> Stake:
        usual, is_unseen = max(round(self.share - _SLACK), 1), self.strength.certain is None
        return stake_after(self.view, self.seat, own, is_unseen, lambda _: (usual, usual))

    def _team_tricks(self, stake: Stake) -> list[tuple[int, float]]:
        """How likely the team is to take each number of tricks, apart from those of a Nil."""
        rules, seat = self.view.rules, self.seat
        seats = rules.seats_of(rules.team_of(seat))
        takers = [each for each in seats if stake.bids[each] not in rules._nil_bids]
        if not takers:
            return [(0, 1.0)]
        mean, variance = _COVER * (len(seats) - len(takers)), _SPREAD**2
        for each in takers:
            mean += self.tricks if each == seat else self.behind.get(each, self.share)
            variance += _UNSEEN_SPREAD**2 * stake.bid_unseen[each]
        least = (self.strength.certain or 0) if seat in takers else 0
        mean = min(max(mean, least), rules.tricks_per_hand)
        counts = range(least, rules.tricks_per_hand + 1)
        curve = {count: exp(-((count - mean) ** 2) / (2 * variance)) for count in counts}
        whole = fsum(curve.values())
        return [(count, part / whole) for count, part in curve.items() if part > _NEGLIGIBLE]

    def _nil_results(self, stake: Stake) -> list[tuple[tuple[int, ...], float]]:
        """Each set of seats whose Nils may fail, with its chance."""
        results: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
        for seat, bid in enumerate(stake.bids):
            if bid in self.view.rules._nil_bids:
                made = logistic(self._nil_odds(seat, bid))
                results = [
                    *[(broken, chance * made) for broken, chance in results],
                    *[((*broken, seat), chance * (1 - made)) for broken, chance in results],
                ]
        return results

    def _nil_odds(self, seat: int, bid: Bid) -> float:
        view, rules = self.view, self.view.rules
        if seat == self.seat:
            weights = appraiser_for(rules).nil_weights
            company = fsum([weights[name] * amount for name, amount in self.nil_features()])
            caution = 0.0 if self.strength.certain is None else _NIL_CAUTION
            return self.strength.nil_odds + company - caution
        was_chosen = view.bids[seat] is not None and not view.bid_unseen[seat]
        return _CHOSEN_NIL if was_chosen else unseen_nil_odds(rules, bid)

    def _share_out(self, stake: Stake, taken: int, broken: tuple[int, ...]) -> tuple[int, ...]:
        """Each seat's tricks when the team takes so many, and each broken Nil takes one."""
        rules, own_team = self.view.rules, self.seat % self.view.rules.teams
        tricks = [int(seat in broken) for seat in range(rules.players)]
        left = max(rules.tricks_per_hand - taken - len(broken), 0)
        claims = {}
        for seat, bid in enumerate(stake.bids):
            if bid in rules._nil_bids:
                continue
            if seat % rules.teams == own_team:
                tricks[seat], taken = taken, 0
            else:
                claims[seat] = contract_of([bid]) + _SLACK
        claimed = fsum(claims.values())
        for seat, claim in claims.items():
            tricks[seat] = round(left * claim / claimed)
            left, claimed = left - tricks[seat], claimed - claim
        return tuple(tricks)
