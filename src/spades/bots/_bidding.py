"""How the medium bot bids: it takes the bid that gives the best chance of winning the match.

`choose_bid` judges the hand's `Strength`, and makes a `Forecast` from that and the bids so far. For
each sensible bid, the forecast guesses the bids to come, and says how likely each number of tricks
and each Nil is. It scores every such result by the rule set's own scoring, and takes the average.
"""

from collections.abc import Callable, Sequence
from math import exp, fsum
from typing import NamedTuple

from spades import BLIND_NIL, LOOK, NIL, Bid, Look, PlayerView, RuleSet
from spades._rulebook.bidding import bidding_order, contract_of, known_to, open_bids
from spades.bots._hand_strength import appraiser_for, promoted
from spades.bots._winning_chance import Stake, logistic, standing_of, winning_chance, worth_after

# These are in tricks, and were tuned by play on duplicate deals.
_SPREAD = 1.1  # The standard deviation of a team's tricks around the estimate.
_UNSEEN_SPREAD = 1.2  # The standard deviation that each hand which is bid unseen adds to that.
_SLACK = 0.6  # What a player tends to take beyond the bid.
_NIL_TRICKS = 1.0  # What a hand that bids Nil would have taken. The others share it.
_COVER = 0.5  # What falls to the partner of a Nil beyond the estimate.
_INFERENCE = 0.3  # What is lost for each trick that the others bid beyond their share.
_CREDIBLE = 4.0  # A bid is believed only up to this many tricks above a seat's fair share.
_SPADE_TRICKS = 0.7  # Under Whiz and Mirror, each spade bid is taken for this many tricks.
_REACH = 2.5  # Every bid that is this near to a hand's tricks is weighed.
_STRETCH = 1.0  # A hand overbids by up to this many tricks to keep a deal from being thrown in.

# These are log odds of making a Nil.
_CHOSEN_NIL = 1.1  # The odds of one that another player chose to bid.
_UNSEEN_NIL = -1.8  # The odds of one bid on any hand at all: blind, or forced by Suicide.
_NO_PARTNER = -2.0  # This is added to those if there is no partner to cover the Nil.
_PER_CARD_PASSED = 0.9  # This is added to those for each card that the bidder may pass.
_PER_CARD_RECEIVED = -0.25  # This is added to a seen hand's for each card that a pass brings back.
_NIL_CAUTION = 0.6  # This comes off a seen hand's, as the weights were fitted against weak defence.
_TEMPTING_NIL = 0.9  # Another player is expected to bid Nil with better odds than these.
_HOPELESS_NIL = -3.0  # With worse odds than these, a Nil is not weighed at all.

_DESPERATE = 0.55  # A team starts a blind bid only with less than this share of an even chance.
_LOOK_DOUBT = 0.8  # The chance after a look is scaled by this, as rivals who lead will bid safely.
_NEGLIGIBLE = 0.002  # Numbers of tricks less likely than this, beside the likeliest, are left out.

# A look may show a weak, a middling or a strong hand. Each row has how common that is, its tricks
# above the average, and its Nil's log odds.
_KINDS_OF_HAND = ((0.15, -1.9, 1.0), (0.55, -0.3, -4.0), (0.3, 1.5, -8.0))


class Strength(NamedTuple):
    """What a bidder knows of its own hand."""

    tricks: float
    nil_odds: float
    certain: int | None  # The tricks that it cannot fail to take, or None while it is face down.


def choose_bid(view: PlayerView, seat: int) -> Bid | Look:
    if view.hand is None:
        return _blind_bid_or_look(view, seat)
    rules, deck, appraiser = view.rules, view.rules._deck, appraiser_for(view.rules)
    hand = kept = promoted(appraiser.lookups, deck.mask(view.hand), deck.mask(view.discards))
    for _ in range(rules.nil_pass):
        kept ^= appraiser.card_to_pass(kept, is_nil=True)
    nil_odds = appraiser.nil_odds(kept) + _PER_CARD_RECEIVED * rules.nil_pass
    strength = Strength(appraiser.tricks(hand), nil_odds, appraiser.certain_tricks(hand))
    forecast = Forecast(view, seat, strength)
    numbers = [bid for bid in view.legal_bids if isinstance(bid, int)]
    return _best_bid(forecast, _sensible(forecast, numbers))[1]


def _sensible(forecast: "Forecast", bids: list[int]) -> list[int]:
    """Keep the bids that are worth weighing. Each test is waived if no bid passes it."""
    view, rules, strength = forecast.view, forecast.view.rules, forecast.strength
    # No number is below the certain tricks, unless the rules may pay more for a lower contract. A
    # Nil is left to its odds, as it may pass those cards on.
    certain = 0 if rules.contract_values else strength.certain or 0
    bids = [bid for bid in bids if bid >= certain or bid in rules._nil_bids] or bids[-1:]
    if forecast.partner_bid in rules._nil_bids or strength.nil_odds < _HOPELESS_NIL:
        bids = [bid for bid in bids if bid not in rules._nil_bids] or bids
    if rules.min_table_bid:
        to_come = (view.bids.count(None) - 1) * forecast.usual_tricks
        least = rules.min_table_bid - contract_of(view.bids) - round(to_come)
        if least <= forecast.tricks + _STRETCH:
            bids = [bid for bid in bids if bid >= least] or bids
    return bids


def _best_bid(forecast: "Forecast", bids: list[int]) -> tuple[float, int]:
    """Give the worth of the best bid, and that bid.

    Of the bids that are far above or below the hand's tricks, only the nearest is tried, unless the
    rules give contracts values of their own.
    """
    too_low = [bid for bid in bids if NIL < bid < forecast.tricks - _REACH]
    too_high = [bid for bid in bids if bid > forecast.tricks + _REACH]
    skipped = [] if forecast.view.rules.contract_values else too_low[:-1] + too_high[1:]
    return max([(forecast.worth(bid), bid) for bid in bids if bid not in skipped])


def _blind_bid_or_look(view: PlayerView, seat: int) -> Bid | Look:
    """Bid blind if the team is far behind or the partner has begun, and it beats a look."""
    rules, partner = view.rules, view.rules.partner_of(seat)
    is_invited = partner is not None and view.bid_unseen[partner]
    chance = winning_chance(rules, standing_of(view), rules.team_of(seat))
    if not view.blind_bids or (partner is not None and view.bids[partner] in rules._nil_bids):
        return LOOK
    if chance * rules.teams >= _DESPERATE and not is_invited:
        return LOOK
    average = rules.tricks_per_hand / rules.players
    blind = Forecast(view, seat, Strength(average, _unseen_nil_odds(rules, BLIND_NIL), None))
    numbers = [bid for bid in view.legal_bids if isinstance(bid, int)]
    numbers = numbers or list(range(rules.tricks_per_hand + 1))  # Whiz hides them until a look.
    looks = []
    for share, extra_tricks, nil_odds in _KINDS_OF_HAND:
        seen = Forecast(view, seat, Strength(average + extra_tricks, nil_odds, 0))
        looks.append(share * _best_bid(seen, _sensible(seen, numbers))[0])
    gamble = max(view.blind_bids, key=blind.worth)
    return gamble if blind.worth(gamble) > _LOOK_DOUBT * fsum(looks) else LOOK


class Forecast:
    """How a hand may turn out for a bidder, going by its strength and the bids so far."""

    def __init__(self, view: PlayerView, seat: int, strength: Strength) -> None:
        rules = view.rules
        self.view, self.seat, self.strength = view, seat, strength
        self.partner = partner = rules.partner_of(seat)
        self.partner_bid = None if partner is None else view.bids[partner]
        share = (rules.tricks_per_hand - strength.tricks) / (rules.players - 1)
        self.suggested = {
            other: tricks_suggested(rules, bid, view.bid_unseen[other])
            for other, bid in enumerate(view.bids)
            if bid is not None
        }
        # If the others have bid more than their share, fewer tricks are left for the rest.
        surprise = fsum([tricks - share for tricks in self.suggested.values()])
        surprise = min(surprise, _CREDIBLE)
        self.tricks = strength.tricks - _INFERENCE * surprise
        self.usual_tricks = share - _INFERENCE * surprise  # For each seat that has yet to bid.

    def worth(self, bid: Bid) -> float:
        """Estimate the team's chance of winning the match after this bid."""
        stake, team = self._stake(bid), self.view.rules.team_of(self.seat)
        nils, total = self._nil_results(stake), 0.0
        for taken, likelihood in self._team_tricks(stake):
            for broken, chance in nils:
                tricks = self._share_out(stake, taken, broken)
                total += likelihood * chance * worth_after(self.view.rules, stake, tricks, team)
        return total

    def nil_features(self) -> list[tuple[str, float]]:
        """List what the bids so far mean for this seat's Nil, as features that have weights."""
        return [
            (
                "partner's strength" if seat == self.partner else "rivals' strength",
                tricks - self.usual_tricks,
            )
            for seat, tricks in self.suggested.items()
        ]

    def _stake(self, own: Bid) -> Stake:
        usual, is_unseen = max(round(self.usual_tricks - _SLACK), 1), self.strength.certain is None
        return stake_after(self.view, self.seat, own, is_unseen, lambda _: (usual, usual))

    def _team_tricks(self, stake: Stake) -> list[tuple[int, float]]:
        """Say how likely the team is to take each number of tricks, apart from a Nil's."""
        rules, seat = self.view.rules, self.seat
        seats = rules.seats_of(rules.team_of(seat))
        takers = [each for each in seats if stake.bids[each] not in rules._nil_bids]
        if not takers:
            return [(0, 1.0)]
        mean, variance = _COVER * (len(seats) - len(takers)), _SPREAD**2
        for each in takers:
            mean += self.tricks if each == seat else self.suggested.get(each, self.usual_tricks)
            variance += _UNSEEN_SPREAD**2 * stake.bid_unseen[each]
        least = (self.strength.certain or 0) if seat in takers else 0
        mean = min(max(mean, least), rules.tricks_per_hand)
        counts = range(least, rules.tricks_per_hand + 1)
        curve = {count: exp(-((count - mean) ** 2) / (2 * variance)) for count in counts}
        whole = fsum(curve.values())
        return [(count, part / whole) for count, part in curve.items() if part > _NEGLIGIBLE]

    def _nil_results(self, stake: Stake) -> list[tuple[tuple[int, ...], float]]:
        """List each set of seats whose Nils may fail, with its chance."""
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
        return _CHOSEN_NIL if was_chosen else _unseen_nil_odds(rules, bid)

    def _share_out(self, stake: Stake, taken: int, broken: tuple[int, ...]) -> tuple[int, ...]:
        """Give each seat's tricks when the team takes so many, and each broken Nil takes one.

        The rivals share what is left in proportion to their bids.
        """
        rules, own_team = self.view.rules, self.seat % self.view.rules.teams
        tricks = [int(seat in broken) for seat in range(rules.players)]
        left = max(rules.tricks_per_hand - taken - len(broken), 0)
        claims = {}
        for seat, bid in enumerate(stake.bids):
            if bid in rules._nil_bids:
                continue
            if seat % rules.teams == own_team:
                tricks[seat], taken = taken, 0  # Which partner takes them makes no difference.
            else:
                claims[seat] = contract_of([bid]) + _SLACK
        claimed = fsum(claims.values())
        for seat, claim in claims.items():
            tricks[seat] = round(left * claim / claimed)
            left, claimed = left - tricks[seat], claimed - claim
        return tuple(tricks)


def _unseen_nil_odds(rules: RuleSet, bid: Bid) -> float:
    odds = _UNSEEN_NIL + _PER_CARD_PASSED * rules.pass_size(bid)
    return odds if rules.has_partners else odds + _NO_PARTNER


def tricks_suggested(rules: RuleSet, bid: Bid | None, unseen: bool) -> float:
    """Estimate the tricks that a hand is worth, from the bid that its player made."""
    average = rules.tricks_per_hand / rules.players
    if unseen or not isinstance(bid, int):
        return average
    if bid in rules._nil_bids:
        return _NIL_TRICKS
    if rules.bids_count_spades:
        return average + _SPADE_TRICKS * (bid - rules._deck.spades.bit_count() / rules._shares)
    return bid + _SLACK


def guess_at_bid(rules: RuleSet, hands: Sequence[int], seat: int) -> tuple[int, int]:
    """Guess quickly what a seat would like to bid with these cards, and count its spades."""
    appraiser, hand = appraiser_for(rules), hands[seat]
    wants_nil = appraiser.nil_odds(hand) > _TEMPTING_NIL and rules.nil_bonus is not None
    bid = NIL if wants_nil else max(round(appraiser.tricks(hand) - _SLACK), 1)
    return bid, (hand & rules._deck.spades).bit_count()


def stake_after(
    view: PlayerView, seat: int, own: Bid, is_unseen: bool, guess: Callable[[int], tuple[int, int]]
) -> Stake:
    """Finish the bidding after a seat's own bid, and say what would then be at stake.

    For each seat to come, ``guess`` gives the bid that it would like and the spades that it holds.
    It makes the nearest legal bid, and a partner who is face down follows an unseen bid unseen.
    """
    rules, bids, unseen = view.rules, list(view.bids), list(view.bid_unseen)
    bids[seat], unseen[seat] = own, is_unseen
    for other in bidding_order(rules, view.dealer):
        if bids[other] is None:
            wanted, spades = guess(other)
            seen, partner_bid, others = known_to(rules, other, bids, spades)
            if partner_bid in rules._nil_bids:
                wanted = max(wanted, 1)  # Nobody wants a Nil beside the partner's.
            bids[other] = _nearest(wanted, open_bids(rules, seen, partner_bid, others))
            unseen[other] = is_unseen and other == rules._partners[seat] and view.face_down[other]
    return Stake(standing_of(view), tuple([bid or NIL for bid in bids]), tuple(unseen))


def _nearest(wanted: int, moves: Sequence[object]) -> int:
    if wanted in moves:
        return wanted
    numbers = [move for move in moves if isinstance(move, int)]
    return min(numbers, key=lambda bid: (bid == NIL, abs(bid - wanted)), default=wanted)
