"""The medium bot's bidding: the legal bid with the best expected outcome."""

from functools import lru_cache
from statistics import NormalDist, fmean

import spades
from spades import (
    BLIND_NIL,
    LOOK,
    NIL,
    Bid,
    Bidding,
    Look,
    Phase,
    PlayerView,
    RuleSet,
    SpadesError,
    TeamScore,
)
from spades.bots._appraisal import expected_tricks, nil_chance, worst_for_nil
from spades.bots._ranking import ranking_for
from spades.bots._table import bag_cost

# Tuned by play on duplicate deals.
_SPREAD = 1.1  # The standard deviation of a team's tricks around the estimate.
_SLACK = 0.7  # The tricks that a player tends to take beyond the bid.
_COVER = 0.5  # The extra tricks that fall to the partner of a Nil.
_INFERENCE = 0.18  # The tricks lost for each one that the others bid beyond their share.
_NIL_CAUTION = 30  # The points by which a Nil must beat the alternative.
_WIN_BONUS = 20  # What a win is worth beyond the points that it needs. Any more count for nothing.


def suggest_bid(view: PlayerView) -> Bid | Look:
    """The hint for a bidding panel: a legal move, so ``LOOK`` or ``BLIND_NIL`` while face down.

    >>> state = spades.deal(spades.new_game())
    >>> suggest_bid(spades.view(state, 0)) in spades.legal_moves(state)
    True
    """
    if view.phase is not Phase.BIDDING or view.seat is None or not view.legal_moves:
        raise SpadesError("That seat has no bid to make.")
    rules = view.rules
    team, partner = rules.team_of(view.seat), rules.partner_of(view.seat)
    partner_bid = None if partner is None else view.bids[partner]
    if view.hand is None:
        has_cover = rules.has_partners and not rules.is_nil(partner_bid)
        may_gamble = has_cover and BLIND_NIL in view.legal_moves
        return BLIND_NIL if may_gamble and _match_is_lost(view, team) else LOOK

    bids = [bid for bid in view.legal_bids if isinstance(bid, int)]
    if rules.is_nil(partner_bid):
        bids = [bid for bid in bids if bid != NIL] or bids
    hand = ranking_for(rules).mask(view.hand)
    tricks = expected_tricks(rules, hand)
    share = (rules.tricks_per_hand - tricks) / (rules.players - 1)
    surprise = sum(_tricks_behind(rules, bid) - share for bid in view.bids if bid is not None)
    tricks, share = tricks - _INFERENCE * surprise, share - _INFERENCE * surprise

    def worth(bid: int) -> float:
        other_bid, other_tricks = _partner_outlook(rules, bid, partner_bid, share)
        contract = bid + other_bid
        if rules.is_nil(bid):
            chance = _own_nil_chance(rules, hand, partner_bid)
            return _worth(view, team, contract, other_tricks + _COVER, chance) - _NIL_CAUTION
        if rules.has_partners and rules.is_nil(other_bid):
            # A Nil that Suicide has yet to force on the partner is far from safe.
            chance = 0.3 if partner_bid is None else 0.8
            return _worth(view, team, contract, tricks + _COVER, chance)
        return _worth(view, team, contract, tricks + other_tricks, None)

    return max(bids, key=worth)


def _best_rival(view: PlayerView, team: int) -> float:
    """The highest score that another team should have after this hand, going by the bids."""
    rules = view.rules
    scores: list[float] = list(view.scores)
    for seat, bid in enumerate(view.bids):
        if rules.is_nil(bid):
            scores[rules.team_of(seat)] += rules.nil_bonus or 0
        else:
            tricks = bid if isinstance(bid, int) else rules.tricks_per_hand / rules.players - _SLACK
            scores[rules.team_of(seat)] += 10 * tricks
    return max(scores[:team] + scores[team + 1 :])


def _winning_score(view: PlayerView, team: int) -> float:
    """The score that should win the match in this hand."""
    return max(_best_rival(view, team) + 1, _finish_line(view))


def _finish_line(view: PlayerView) -> float:
    last_hand = view.rules.max_hands is not None and view.hand_number >= view.rules.max_hands
    return -float("inf") if last_hand else view.rules.target


def _match_is_lost(view: PlayerView, team: int) -> bool:
    """Whether a rival should win in this hand, from further ahead than a plain Nil can reach."""
    rules, rival = view.rules, _best_rival(view, team)
    good_hand = 10 * rules.tricks_per_hand + (rules.nil_bonus or 0)
    return rival >= _finish_line(view) and rival > view.scores[team] + good_hand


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


def _own_nil_chance(rules: RuleSet, hand: int, partner_bid: Bid | None) -> float:
    for _ in range(rules.nil_pass):
        hand ^= worst_for_nil(rules, hand)
    chance = nil_chance(rules, hand) * 0.96**rules.nil_pass  # What comes back may be high.
    if isinstance(partner_bid, int):
        chance **= 1.15 ** (3 - partner_bid)  # A stronger partner covers better.
    return chance


def _worth(view: PlayerView, team: int, contract: int, tricks: float, nil: float | None) -> float:
    """The mean outcome of a contract, given the team's likely tricks and its Nil's chance."""
    rules, carried = view.rules, view.bags[team]
    to_win, cost_of_bag = _winning_score(view, team) - view.scores[team], bag_cost(rules, carried)
    scores = _bare_scores(rules, contract, carried)
    likelihoods = list(map(NormalDist(tricks, _SPREAD).pdf, range(len(scores))))

    def mean_with(bonus: int) -> float:
        outcomes = [
            max(to_win, 0) + _WIN_BONUS
            if score.points + bonus >= to_win
            else score.contract_points + bonus - score.new_bags * cost_of_bag
            for score in scores
        ]
        return fmean(outcomes, likelihoods)

    if nil is None or rules.nil_bonus is None:
        return mean_with(0)
    return nil * mean_with(rules.nil_bonus) + (1 - nil) * mean_with(-rules.nil_bonus)


@lru_cache(maxsize=1024)
def _bare_scores(rules: RuleSet, contract: int, carried: int) -> list[TeamScore]:
    """What a contract scores, apart from any Nil, for each number of tricks taken."""
    bare = rules.replace(
        bidding="free", nil_bonus=None, min_bid=0, min_team_bid=0, cap_team_bid=False
    )
    bids = [contract // 2, (contract + 1) // 2] if rules.has_partners else [contract]
    return [
        spades.score_team(bids, taken, bags=carried, rules=bare)
        for taken in range(rules.tricks_per_hand + 1)
    ]
