"""Reading a scorekeeper's figures, and refusing those that cannot be true."""

from collections.abc import Sequence

from spades._cards import Card
from spades._errors import InvalidScoreError, ParseError
from spades._input import count_of, figure, quote, short_list
from spades._moves import BLIND_NIL, LOOK, NIL, Bid, tricks_bid
from spades._rulebook.bidding import blind_nil_refusal, contract_of
from spades._rulebook.ending import Standing, match_winner
from spades._ruleset import RuleSet
from spades._ruleset.bid_limits import limits_refusal, number_bids, team_total_refusal
from spades._ruleset.choices import Bidding
from spades._ruleset.reading import parse_move

_NIL_NEEDS_BOTH = "A Nil needs both partners' bids and tricks, not the team's totals."


def refuse(fault: object) -> None:
    if fault:
        raise InvalidScoreError(str(fault))


def read_bid(rules: RuleSet, value: object) -> Bid:
    try:
        bid = parse_move(value, rules=rules)  # type: ignore[arg-type]
    except ParseError as error:
        raise InvalidScoreError(str(error)) from None
    if isinstance(bid, Card) or bid is LOOK:
        raise InvalidScoreError(f"A bid is a number, Nil or Blind Nil, not {quote(str(bid))}.")
    if bid is BLIND_NIL:
        refuse(blind_nil_refusal(rules, dealt_face_down=True))
    return bid


def read_count(value: object, what: str) -> int:
    count = figure(value)
    if count is None or count < 0:
        raise InvalidScoreError(f"{what} must be a whole number, 0 or more, not {quote(value)}.")
    return count


def _team_entries(rules: RuleSet, value: object, what: str) -> tuple[object, ...]:
    entries = short_list(value)
    if entries is None:
        return (value,)
    if not 1 <= len(entries) <= rules.players // rules.teams:
        form = "two figures or their total" if rules.has_partners else "one figure"
        raise InvalidScoreError(f"A team's {what} must be {form}, not {len(entries)} figures.")
    return entries


def read_team(
    rules: RuleSet, bids: object, tricks: object
) -> tuple[tuple[Bid, ...], tuple[int, ...]]:
    team_bids = tuple(read_bid(rules, bid) for bid in _team_entries(rules, bids, "bids"))
    taken = tuple(read_count(count, "Tricks") for count in _team_entries(rules, tricks, "tricks"))
    if rules.has_partners and len(team_bids) == 1:
        refuse(_total_bid_fault(rules, tricks_bid(team_bids[0])))
    elif rules.has_partners:
        first, second = map(tricks_bid, team_bids)
        refuse(limits_refusal(rules, second, first) or limits_refusal(rules, first, second))
    else:
        refuse(limits_refusal(rules, tricks_bid(team_bids[0]), None))
    if len(taken) < len(team_bids) and any(map(rules.is_nil, team_bids)):
        raise InvalidScoreError(_NIL_NEEDS_BOTH)
    if sum(taken) > rules.tricks_per_hand:
        raise InvalidScoreError(
            f"A team cannot take {sum(taken)} tricks in a hand of {rules.tricks_per_hand}."
        )
    return team_bids, taken


def _total_bid_fault(rules: RuleSet, total: int) -> object:
    if total == NIL and not rules.is_nil(NIL):
        return "A total bid of 0 is not taken: give both partners' bids."
    if total == NIL or rules.bidding is Bidding.SUICIDE:
        return _NIL_NEEDS_BOTH
    numbers = number_bids(rules)
    lowest, highest = max(2 * numbers[0], 1), 2 * numbers[-1]
    if not lowest <= total <= highest:
        return f"A team's total bid is from {lowest} to {highest}, not {quote(total)}."
    return team_total_refusal(rules, total)


def _by_team(rules: RuleSet, value: object, what: str) -> Sequence[object]:
    entries = short_list(value)
    if entries is not None and len(entries) == rules.teams:
        return entries
    if entries is not None and len(entries) == rules.players:
        return [entries[team :: rules.teams] for team in range(rules.teams)]
    or_teams = f", or {rules.teams}, one per team" if rules.has_partners else ""
    given = quote(value) if entries is None else len(entries)
    raise InvalidScoreError(f"Give {rules.players} {what}, one per seat{or_teams}, not {given}.")


def read_hand(
    rules: RuleSet, bids: object, tricks: object
) -> tuple[list[tuple[Bid, ...]], list[tuple[int, ...]]]:
    """Each team's bids, and each team's tricks."""
    sides = zip(_by_team(rules, bids, "bids"), _by_team(rules, tricks, "tricks"), strict=True)
    teams = []
    for team, figures in enumerate(sides):
        try:
            teams.append(read_team(rules, *figures))
        except InvalidScoreError as error:
            raise InvalidScoreError(f"Team {team}: {error}") from None
    team_bids, team_tricks = [bids for bids, _ in teams], [taken for _, taken in teams]
    total = sum(map(sum, team_tricks))
    if total != rules.tricks_per_hand:
        raise InvalidScoreError(
            f"The tricks add up to {total}, but a hand has {rules.tricks_per_hand}."
        )
    if rules.bids_count_spades:
        refuse(_spade_count_fault(rules, [bid for team in team_bids for bid in team]))
    return team_bids, team_tricks


def _spade_count_fault(rules: RuleSet, bids: Sequence[Bid]) -> str | None:
    spades, total = rules._deck.spades.bit_count(), contract_of(bids)
    some_uncounted = BLIND_NIL in bids or (NIL in bids and rules.bidding is Bidding.WHIZ)
    if total == spades or (total < spades and some_uncounted):
        return None
    return (
        f"Under {rules.bidding.title()} the bids count the deck's {count_of(spades, 'spade')}, "
        f"but these add up to {total}."
    )


def read_carried_bags(rules: RuleSet, value: object) -> int:
    bags = read_count(value, "Carried bags")
    if rules.bag_limit is not None and bags >= rules.bag_limit:
        raise InvalidScoreError(
            f"Carried bags must be below the limit of {rules.bag_limit}, not {bags}."
        )
    return bags


def read_per_team(rules: RuleSet, value: object, what: str) -> tuple[int, ...]:
    """One whole number for each team. None is all zeros."""
    entries = (0,) * rules.teams if value is None else short_list(value)
    wanted = f"The {what} must be {rules.teams} whole numbers, one per team"
    if entries is None:
        raise InvalidScoreError(f"{wanted}, in a list, not {quote(value)}.")
    numbers = tuple(number for number in map(figure, entries) if number is not None)
    if not len(numbers) == len(entries) == rules.teams:
        raise InvalidScoreError(f"{wanted}.")
    return numbers


def read_bags(rules: RuleSet, value: object) -> tuple[int, ...]:
    return tuple(read_carried_bags(rules, bags) for bags in read_per_team(rules, value, "bags"))


def read_standing(rules: RuleSet, scores: object, bags: object, hands_played: object) -> Standing:
    return Standing(
        read_per_team(rules, scores, "scores"),
        read_bags(rules, bags),
        read_count(hands_played, "hands_played"),
    )


def check_start(rules: RuleSet, standing: Standing) -> None:
    """Refuse to begin where a match would already have ended."""
    floor = rules.floor or 0
    if floor > 0 and max(standing.scores) <= floor and not standing.hands_played:
        raise InvalidScoreError(
            f"floor={floor} would end the match at once, as no team starts above it. "
            f"Did you mean floor={-floor}?"
        )
    check_not_over(rules, standing)


def check_not_over(rules: RuleSet, standing: Standing) -> None:
    if (winner := match_winner(rules, standing)) is not None:
        raise InvalidScoreError(f"The match is already over: team {winner} has won.")
