"""The medium bot's bidding: the legal bid that gives the best chance of winning the match."""

from math import fsum
from typing import NamedTuple

from spades import BLIND_NIL, LOOK, NIL, Bid, Look, Phase, PlayerView, SpadesError
from spades._rulebook.bidding import contract_of
from spades.bots._appraisal import appraiser_for, promoted
from spades.bots._forecast import Forecast, Strength, unseen_nil_odds
from spades.bots._prospects import standing_of, winning_chance

_NIL_ODDS_PER_CARD_RECEIVED = -0.25  # What comes back in a pass may be high.
_HOPELESS_NIL = -3.0  # Log odds below which a Nil is not weighed at all.
_REACH = 2.5  # How far from a hand's tricks every bid is weighed.
_STRETCH = 1.0  # How far above its tricks a hand bids to keep the deal from being thrown in.
_DESPERATE = 0.55  # A team bids blind only with less than this share of an even chance.
_LOOK_DOUBT = 0.8  # Rivals with a lead bid more safely than the forecast of a look allows for.


class _Kind(NamedTuple):
    share: float
    extra_tricks: float
    nil_odds: float


# The hands that a look may show: how common, the tricks above average, and the log odds of a Nil.
_KINDS_OF_HAND = (_Kind(0.15, -1.9, 1.0), _Kind(0.55, -0.3, -4.0), _Kind(0.3, 1.5, -8.0))


def suggest_bid(view: PlayerView) -> Bid | Look:
    """The hint for a bidding panel: a legal move, so ``LOOK`` or a blind bid while face down.

    >>> import spades
    >>> state = spades.deal(spades.new_game())
    >>> suggest_bid(spades.view(state, 0)) in spades.legal_moves(state)
    True
    """
    if view.phase is not Phase.BIDDING or view.seat is None or not view.legal_moves:
        raise SpadesError("That seat has no bid to make.")
    if view.hand is None:
        return _blind_bid_or_look(view, view.seat)
    rules, deck, appraiser = view.rules, view.rules._deck, appraiser_for(view.rules)
    hand = kept = promoted(appraiser.layout, deck.mask(view.hand), deck.mask(view.discards))
    for _ in range(rules.nil_pass):
        kept ^= appraiser.card_to_pass(kept, is_nil=True)
    nil_odds = appraiser.nil_odds(kept) + _NIL_ODDS_PER_CARD_RECEIVED * rules.nil_pass
    strength = Strength(appraiser.tricks(hand), nil_odds, appraiser.certain_tricks(hand))
    forecast = Forecast(view, view.seat, strength)
    numbers = [bid for bid in view.legal_bids if isinstance(bid, int)]
    return _best_bid(forecast, _sensible(forecast, numbers))[1]


def _sensible(forecast: Forecast, bids: list[int]) -> list[int]:
    """The bids worth weighing. Each test is waived if no bid passes it."""
    view, rules, strength = forecast.view, forecast.view.rules, forecast.strength
    # A Nil may pass its certain tricks on, which its odds allow for.
    certain = 0 if rules.contract_values else strength.certain or 0
    bids = [bid for bid in bids if bid >= certain or bid in rules._nil_bids] or bids[-1:]
    if forecast.partner_bid in rules._nil_bids or strength.nil_odds < _HOPELESS_NIL:
        bids = [bid for bid in bids if bid not in rules._nil_bids] or bids
    if rules.min_table_bid:
        to_come = (view.bids.count(None) - 1) * forecast.share
        least = rules.min_table_bid - contract_of(view.bids) - round(to_come)
        if least <= forecast.tricks + _STRETCH:
            bids = [bid for bid in bids if bid >= least] or bids
    return bids


def _best_bid(forecast: Forecast, bids: list[int]) -> tuple[float, int]:
    """A bid's worth, and the bid. Of those far from the hand's tricks, the nearest is tried."""
    too_low = [bid for bid in bids if NIL < bid < forecast.tricks - _REACH]
    too_high = [bid for bid in bids if bid > forecast.tricks + _REACH]
    skipped = [] if forecast.view.rules.contract_values else too_low[:-1] + too_high[1:]
    return max([(forecast.worth(bid), bid) for bid in bids if bid not in skipped])


def _blind_bid_or_look(view: PlayerView, seat: int) -> Bid | Look:
    rules, partner = view.rules, view.rules.partner_of(seat)
    is_invited = partner is not None and view.bid_unseen[partner]
    chance = winning_chance(rules, standing_of(view), rules.team_of(seat))
    if not view.blind_bids or (partner is not None and view.bids[partner] in rules._nil_bids):
        return LOOK
    if chance * rules.teams >= _DESPERATE and not is_invited:
        return LOOK
    average = rules.tricks_per_hand / rules.players
    blind = Forecast(view, seat, Strength(average, unseen_nil_odds(rules, BLIND_NIL), None))
    numbers = [bid for bid in view.legal_bids if isinstance(bid, int)]
    numbers = numbers or list(range(rules.tricks_per_hand + 1))  # Whiz hides them until a look.
    looks = []
    for kind in _KINDS_OF_HAND:
        seen = Forecast(view, seat, Strength(average + kind.extra_tricks, kind.nil_odds, 0))
        looks.append(kind.share * _best_bid(seen, _sensible(seen, numbers))[0])
    gamble = max(view.blind_bids, key=blind.worth)
    return gamble if blind.worth(gamble) > _LOOK_DOUBT * fsum(looks) else LOOK
