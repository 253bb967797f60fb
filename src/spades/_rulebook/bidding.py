"""Bidding, face up or face down, and the passing that follows a Nil.

A seat's legal bids depend on only three things, which ``known_to`` picks out:

- ``spades_seen``: the spades in its hand, or None while the hand is face down;
- ``partner_bid``: its partner's bid, or None;
- ``others_total``: the sum of all the other bids if its own is the last, or else None.

``bid_refusal`` states the rules for one bid, and ``open_bids`` lists the bids that it allows. The
limits on a player's and a team's bids are in ``_ruleset/checks.py``.
"""

from collections.abc import Sequence

from spades._errors import IllegalMoveError, Reason
from spades._moves import BLIND_NIL, LOOK, NIL, Bid, Look, tricks_bid
from spades._ruleset import RuleSet
from spades._ruleset.checks import limits_refusal, not_allowed
from spades._ruleset.choices import Bidding, BidOrder
from spades._ruleset.remembering import remembered


def contract_of(bids: Sequence[Bid | None]) -> int:
    """Add up the bids made so far. Any Nil is 0."""
    total = 0
    for bid in bids:
        if isinstance(bid, int):
            total += bid
    return total


def bids_itself(rules: RuleSet, hand_number: int) -> bool:
    """Say whether a hand is played without bidding."""
    return rules.first_hand_bids_itself and hand_number == 1


def bidding_order(rules: RuleSet, dealer: int) -> tuple[int, ...]:
    """Return the seats in the order in which they bid."""
    steps = (1, 3, 2, 4) if rules.bid_order is BidOrder.BY_TEAM else range(1, rules.players + 1)
    return tuple([(dealer + step) % rules.players for step in steps])


def is_thrown_in(rules: RuleSet, bids: Sequence[Bid | None]) -> bool:
    """Say whether all have bid, and too little for the hand to be played."""
    return rules.min_table_bid > 0 and None not in bids and contract_of(bids) < rules.min_table_bid


def may_bid_blind(rules: RuleSet, scores: Sequence[int], team: int) -> bool:
    """Say whether a team trails by enough to bid blind, and so is dealt its cards face down."""
    offered = rules._offers_blind_nil or rules._offers_blind_contract
    return offered and max(scores) - scores[team] >= rules.blind_nil_threshold


def is_blind_contract(rules: RuleSet, bids: Sequence[Bid | None], unseen: Sequence[bool]) -> bool:
    """Say whether a team's bids are a blind contract, given which were made face down."""
    if rules.blind_bid_min is None or not all(unseen):
        return False
    has_nil = any(bid in rules._nil_bids for bid in bids)
    return not has_nil and contract_of(bids) >= rules.blind_bid_min


def blind_nil_refusal(rules: RuleSet, dealt_face_down: bool) -> IllegalMoveError | None:
    """Say why neither of a team's players may bid Blind Nil."""
    if not rules._offers_blind_nil:
        off = [name for name in ("nil_bonus", "blind_nil_bonus") if getattr(rules, name) is None]
        return _no_blind_nil(off[0] if off else "draw", "These rules have no Blind Nil.")
    if not dealt_face_down:
        message = f"Blind Nil needs the team to trail by at least {rules.blind_nil_threshold}."
        return _no_blind_nil("blind_nil_threshold", message)
    return None


def second_blind_nil_refusal(rules: RuleSet, partner_bid: Bid | None) -> IllegalMoveError | None:
    """Say why the partner's bid rules out a Blind Nil."""
    if partner_bid is BLIND_NIL and not rules.both_blind_nil:
        return _no_blind_nil("both_blind_nil", "Only one of two partners may bid Blind Nil.")
    return None


def _no_blind_nil(rule: str | None, message: str) -> IllegalMoveError:
    return IllegalMoveError(Reason.BLIND_NIL_NOT_ALLOWED, message, rule)


def hook_refusal(rules: RuleSet, total: int | None) -> IllegalMoveError | None:
    """Say why all the bids may not come to this total."""
    if rules.hook_last_bid and total == rules.tricks_per_hand:
        return not_allowed("hook_last_bid", f"All the bids may not add up to {total}.")
    return None


def known_to(
    rules: RuleSet, seat: int, bids: Sequence[Bid | None], spades_seen: int | None
) -> tuple[int | None, Bid | None, int | None]:
    """Return the ``spades_seen``, ``partner_bid`` and ``others_total`` for ``bid_refusal``.

    Whatever makes no difference under these rules is blanked, so that ``open_bids`` has fewer
    answers to remember.
    """
    partner, is_hooked = rules._partners[seat], rules.hook_last_bid and bids.count(None) == 1
    return (
        spades_seen if spades_seen is None or rules.bids_count_spades else 0,
        None if partner is None else bids[partner],
        contract_of(bids) if is_hooked else None,
    )


def bid_refusal(
    rules: RuleSet,
    move: Bid | Look,
    spades_seen: int | None,
    partner_bid: Bid | None,
    others_total: int | None,
) -> IllegalMoveError | None:
    """Say why a seat may not make this bid, or look at its cards."""
    if move is LOOK:
        if spades_seen is None:
            return None
        return IllegalMoveError(Reason.ALREADY_LOOKED, "Your cards are already face up.")
    number = tricks_bid(move)
    why = limits_refusal(rules, number, partner_bid)
    if others_total is not None:
        why = why or hook_refusal(rules, others_total + number)
    if move is BLIND_NIL:
        if spades_seen is not None:
            return _no_blind_nil(None, "Blind Nil must be bid before you look at your cards.")
        # The seat is face down, so may_bid_blind has already found that its team trails by enough.
        why = blind_nil_refusal(rules, dealt_face_down=True) or why
        why = why or second_blind_nil_refusal(rules, partner_bid)
        return None if why is None else _no_blind_nil(why.rule, str(why))
    if not rules.bids_count_spades:
        return why
    if spades_seen is None:
        otherwise = "" if second_blind_nil_refusal(rules, partner_bid) else ", or bid Blind Nil"
        message = f"Look at your cards first{otherwise}."
        return IllegalMoveError(Reason.MUST_LOOK_FIRST, message, "bidding")
    allowed = {NIL, spades_seen} if rules.bidding is Bidding.WHIZ else {spades_seen}
    if move in allowed:
        return None
    choices = " or ".join([str(choice or "Nil") for choice in sorted(allowed)])
    return not_allowed("bidding", f"Under {rules.bidding.title()} this hand must bid {choices}.")


@remembered(1024)
def open_bids(
    rules: RuleSet, spades_seen: int | None, partner_bid: Bid | None, others_total: int | None
) -> tuple[Bid | Look, ...]:
    """Return a seat's legal moves in the bidding: look, Blind Nil, then the numbers upward."""
    moves: list[Bid | Look] = [LOOK, BLIND_NIL, *range(rules.tricks_per_hand + 1)]
    known = spades_seen, partner_bid, others_total
    return tuple([move for move in moves if not bid_refusal(rules, move, *known)])


def blind_bids(
    rules: RuleSet,
    seat: int,
    bids: Sequence[Bid | None],
    face_down: Sequence[bool],
    bid_unseen: Sequence[bool],
) -> tuple[Bid, ...]:
    """Return the legal bids of a face-down seat that would be blind.

    Those are Blind Nil, and each number that completes a blind contract or leaves the partner a
    way to complete one.
    """
    partner, team = rules._partners[seat], slice(seat % rules.teams, None, rules.teams)
    unseen = [was or each == seat for each, was in enumerate(bid_unseen)]

    def is_blind(bid: Bid) -> bool:
        if bid is BLIND_NIL or rules.blind_bid_min is None:
            return bid is BLIND_NIL
        after = [bid if each == seat else other for each, other in enumerate(bids)]
        if partner is None or not face_down[partner] or bids[partner] is not None:
            return is_blind_contract(rules, after[team], unseen[team])
        answers = blind_bids(rules, partner, after, face_down, unseen)
        return any(answer is not BLIND_NIL for answer in answers)

    moves = open_bids(rules, *known_to(rules, seat, bids, None))
    return tuple([move for move in moves if move is not LOOK and is_blind(move)])


def passing_order(rules: RuleSet, bids: Sequence[Bid | None], order: Sequence[int]) -> list[int]:
    """Return the seat that gives each passed card in turn. ``order`` is the bidding order."""
    givers: list[int] = []
    if rules.nil_pass or rules.blind_nil_pass:
        for seat in order:
            size, partner = rules.pass_size(bids[seat]), rules.partner_of(seat)
            if partner is not None and not rules.is_nil(bids[partner]):
                givers += [seat] * size + [partner] * size
    return givers
