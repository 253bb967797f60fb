"""How much each thing that a hand can still bring matters to each team, at this score."""

from math import log10
from typing import NamedTuple

from spades import RuleSet
from spades._rulebook.bidding import contract_of
from spades._rulebook.scoring import counts_toward_contract
from spades._ruleset.remembering import remembered
from spades.bots._prospects import Stake, worth_after

_TRIFLE = 1e-12  # Stands in for a gain of nothing, so that gains can be divided.
_FIGHT = 1.5  # The spare tricks to fight through when a set is worth just one bag.


class Goals(NamedTuple):
    """One team's priorities."""

    wants_overtricks: bool
    spare_tricks_to_fight: float
    """The unclaimed tricks that it is worth fighting through to set an opponent."""
    nil_over_contract: float
    """What breaking an opponent's Nil gains, as a multiple of what its own contract does."""


@remembered(64)
def goals_of(rules: RuleSet, stake: Stake, tricks_won: tuple[int, ...], team: int) -> Goals:
    """Each goal is weighed by changing it alone, in a hand where every live bid is just made."""
    bids = stake.bids
    if not bids:
        return Goals(wants_overtricks=True, spare_tricks_to_fight=0.0, nil_over_contract=0.0)
    tricks, tricks_left = list(tricks_won), rules.tricks_per_hand - sum(tricks_won)
    takers = []
    for each, seats in enumerate(rules._team_seats):
        counted = [seat for seat in seats if counts_toward_contract(rules, bids[seat])]
        needed = contract_of(bids[each :: rules.teams]) - sum([tricks[seat] for seat in counted])
        takers.append(min(seats, key=lambda seat: bids[seat] in rules._nil_bids))
        tricks[takers[each]] += needed if 0 < needed <= tricks_left else 0
    par = worth_after(rules, stake, tuple(tricks), team)

    def gain(seat: int, change: int) -> float:
        changed = [max(won + change * (each == seat), 0) for each, won in enumerate(tricks)]
        return worth_after(rules, stake, tuple(changed), team) - par

    spare = max(rules.tricks_per_hand - sum(tricks), 1)
    rivals = [seat for seat in takers if seat != takers[team]]
    nils = [s for s, bid in enumerate(bids) if bid in rules._nil_bids and s % rules.teams != team]
    bag_cost = (gain(rivals[0], spare) / len(rivals) - gain(takers[team], spare)) / spare
    setting = max([gain(seat, -1) for seat in rivals])
    breaking = max([gain(seat, 1) for seat in nils if not tricks[seat]], default=0.0)
    return Goals(
        wants_overtricks=bag_cost <= 0,
        spare_tricks_to_fight=log10(max(setting, _TRIFLE) / max(bag_cost, _TRIFLE)) + _FIGHT,
        nil_over_contract=breaking / max(-gain(takers[team], -1), _TRIFLE),
    )
