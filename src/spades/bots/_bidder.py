"""The medium bot's bidding: the legal bid with the best expected score."""

from functools import lru_cache
from statistics import NormalDist, fmean

import spades
from spades import BLIND_NIL, LOOK, NIL, Bid, Bidding, Look, Phase, PlayerView, RuleSet, SpadesError
from spades.bots._appraisal import expected_tricks, nil_chance, worst_for_nil
from spades.bots._ranking import ranking_for
from spades.bots._table import bag_cost

# Tuned by play on duplicate deals.
_SPREAD = 1.1  # The standard deviation of a team's tricks around the estimate.
_SLACK = 0.7  # The tricks that a player tends to take beyond the bid.
_COVER = 0.5  # The extra tricks that fall to the partner of a Nil.
_INFERENCE = 0.18  # The tricks lost for each one that the others bid beyond their share.
_NIL_CAUTION = 30  # The points by which a Nil must beat the alternative.


def suggest_bid(view: PlayerView) -> Bid | Look:
    """The hint for a bidding panel: a legal move, so ``LOOK`` or ``BLIND_NIL`` while face down.

    >>> state = spades.deal(spades.new_game())
    >>> suggest_bid(spades.view(state, 0)) in spades.legal_moves(state)
    True
    """
    if view.phase is not Phase.BIDDING or view.seat is None or not view.legal_moves:
        raise SpadesError("That seat has no bid to make.")
    rules, partner = view.rules, view.rules.partner_of(view.seat)
    partner_bid = None if partner is None else view.bids[partner]
    if view.hand is None:
        has_cover = rules.has_partners and not rules.is_nil(partner_bid)
        may_gamble = has_cover and BLIND_NIL in view.legal_moves
        return BLIND_NIL if may_gamble and _match_is_lost(view, view.seat) else LOOK

    bids = [bid for bid in view.legal_bids if isinstance(bid, int)]
    if rules.is_nil(partner_bid):
        bids = [bid for bid in bids if bid != NIL] or bids
    hand = ranking_for(rules).mask(view.hand)
    tricks = expected_tricks(rules, hand)
    share = (rules.tricks_per_hand - tricks) / (rules.players - 1)
    surprise = sum(_tricks_behind(rules, bid) - share for bid in view.bids if bid is not None)
    tricks, share = tricks - _INFERENCE * surprise, share - _INFERENCE * surprise
    cost_of_bag = bag_cost(rules, view.bags[rules.team_of(view.seat)])

    def worth(bid: int) -> float:
        other_bid, other_tricks = _partner_outlook(rules, bid, partner_bid, share)
        if rules.is_nil(bid):
            team_tricks, bonus = other_tricks + _COVER, _nil_worth(rules, hand, partner_bid)
        elif rules.has_partners and rules.is_nil(other_bid):
            team_tricks, bonus = tricks + _COVER, 0
        else:
            team_tricks, bonus = tricks + other_tricks, 0
        return bonus + _contract_worth(rules, bid + other_bid, team_tricks, cost_of_bag)

    return max(bids, key=worth)


def _match_is_lost(view: PlayerView, seat: int) -> bool:
    """Whether this looks like the last hand, with a gap that no ordinary one could close."""
    rules, best = view.rules, max(view.scores)
    ordinary_hand = 10 * rules.tricks_per_hand // rules.teams
    last_hand = rules.max_hands is not None and view.hand_number >= rules.max_hands
    gap = best - view.scores[rules.team_of(seat)]
    out_of_reach = gap > ordinary_hand + (rules.nil_bonus or 0)
    return out_of_reach and (last_hand or best + ordinary_hand >= rules.target)


def _tricks_behind(rules: RuleSet, bid: Bid) -> float:
    """The tricks that a player who made this bid tends to take."""
    if not isinstance(bid, int) or rules.is_nil(bid):
        return 0
    if rules.bids_count_spades:
        return 0.7 * bid + 0.3 * rules.tricks_per_hand / rules.players
    return bid + _SLACK


def _partner_outlook(
    rules: RuleSet, bid: int, partner_bid: Bid | None, share: float
) -> tuple[int, float]:
    """What the partner has bid, or will after this bid, and the tricks to expect from there."""
    if partner_bid is not None:
        number = partner_bid if isinstance(partner_bid, int) else NIL
        return number, _tricks_behind(rules, number)
    if not rules.has_partners or (rules.bidding is Bidding.SUICIDE and bid != NIL):
        return 0, 0
    return max(round(share - _SLACK), rules.min_team_bid - bid, rules.min_bid, 1), share


def _nil_worth(rules: RuleSet, hand: int, partner_bid: Bid | None) -> float:
    for _ in range(rules.nil_pass):
        hand ^= worst_for_nil(rules, hand)
    chance = nil_chance(rules, hand) * 0.96**rules.nil_pass  # What comes back may be high.
    if isinstance(partner_bid, int):
        chance **= 1.15 ** (3 - partner_bid)  # A stronger partner covers better.
    # Under Suicide the alternative is a Nil from the partner's unknown hand.
    to_beat = 0.3 if rules.bidding is Bidding.SUICIDE else 0.5
    return 2 * (chance - to_beat) * (rules.nil_bonus or 0) - _NIL_CAUTION


def _contract_worth(rules: RuleSet, contract: int, tricks: float, cost_of_bag: float) -> float:
    outcome = NormalDist(tricks, _SPREAD)
    worths = [points - bags * cost_of_bag for points, bags in _outcomes(rules, contract)]
    return fmean(worths, [outcome.pdf(taken) for taken in range(len(worths))])


@lru_cache(maxsize=1024)
def _outcomes(rules: RuleSet, contract: int) -> list[tuple[int, int]]:
    """The points and bags that a bare contract scores, by tricks taken."""
    bare = RuleSet(
        table=rules.table,
        top_trumps=rules.top_trumps,
        removed=rules.removed,
        nil_bonus=None,
        set_penalty=rules.set_penalty,
        bag_points=0,
        bag_limit=None,
        ten_bid_points=rules.ten_bid_points,
    )
    bids = [contract // 2, (contract + 1) // 2] if rules.has_partners else [contract]
    scores = (
        spades.score_team(bids, taken, rules=bare) for taken in range(rules.tricks_per_hand + 1)
    )
    return [(score.points, score.new_bags) for score in scores]
