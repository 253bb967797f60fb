"""The rules a second time, slowly and in plain strings, as a source of expected values.

``rules`` is the dict of a rule set. A bid is a number or "blind nil".
"""

RANKS = "23456789TJQKA"


def suit(rules, card):
    return "S" if card in rules["top_trumps"] else card[1]


def power(rules, card):
    top = rules["top_trumps"]
    return 100 - top.index(card) if card in top else RANKS.index(card[0])


def hand_order(rules, cards):
    return sorted(cards, key=lambda card: ("CDHS".index(suit(rules, card)), power(rules, card)))


def winner(rules, trick):
    def rank(card):
        follows = suit(rules, card) == suit(rules, trick[0])
        return suit(rules, card) == "S", follows, power(rules, card)

    return trick.index(max(trick, key=rank))


def broken(rules, tricks):
    return any(
        suit(rules, card) == "S"
        and (suit(rules, trick[0]) != "S" or rules["spade_lead"] != "after_trump")
        for trick in tricks
        for card in trick
    )


def playable(rules, hand, trick, earlier_tricks):
    first = not earlier_tricks
    others = [card for card in hand if suit(rules, card) != "S"]
    if trick:
        cards = [card for card in hand if suit(rules, card) == suit(rules, trick[0])] or hand
    elif rules["spade_lead"] == "anytime" or broken(rules, earlier_tricks):
        cards = hand
    else:
        cards = others or hand
    clubs = [card for card in hand if suit(rules, card) == "C"]
    if first and clubs and rules["first_lead"] == "lowest_clubs":
        return clubs[:1]
    if first and not trick and rules["first_lead"] == "two_of_clubs":
        return clubs[:1]
    if first and not rules["trump_first_trick"]:
        cards = [card for card in cards if card in others] or cards
    if trick and rules["must_trump"]:  # A seat that can follow another suit has no spade here.
        cards = [card for card in cards if card not in others] or cards
    return cards


def players(rules):
    return {"two_handed": 2, "three_handed": 3}.get(rules["table"], 4)


def team_of(rules, seat):
    return seat % 2 if rules["table"] == "partners" else seat


def bidders(rules, dealer):
    left = (dealer + 1) % players(rules)
    if rules["bid_order"] == "by_team":
        return [left, (left + 2) % 4, (dealer + 2) % 4, dealer]
    return [*range(left, players(rules)), *range(left)]


def dealt_face_down(rules, scores, seat):
    blind_nil = rules["nil_bonus"] is not None and rules["blind_nil_bonus"] is not None
    behind = scores[team_of(rules, seat)] + rules["blind_nil_threshold"] <= max(scores)
    return rules["draw"] == "off" and behind and (blind_nil or rules["blind_bid_min"] is not None)


def is_nil(rules, bid):
    return rules["nil_bonus"] is not None and bid in (0, "blind nil")


def givers(rules, dealer, bids):
    seats = []
    for seat in bidders(rules, dealer):
        across = (seat + 2) % len(bids)
        if is_nil(rules, bids[seat]) and not is_nil(rules, bids[across]):
            size = rules["blind_nil_pass" if bids[seat] == "blind nil" else "nil_pass"]
            seats += [seat] * size + [across] * size
    return seats


def first_leader(rules, dealer, bids, hands):
    if rules["first_lead"] in ("two_of_clubs", "lowest_clubs"):
        lowest = hand_order(rules, [card for hand in hands for card in hand])[0]
        return next(seat for seat, hand in enumerate(hands) if lowest in hand)
    if rules["first_lead"] == "highest_bidder" and None not in bids:
        highest = max(map(number, bids))
        return next(seat for seat in bidders(rules, dealer) if number(bids[seat]) == highest)
    return (dealer + 1) % len(hands)


def misdeal(rules, hand):
    if rules["draw"] != "off":
        return False
    spade = any(suit(rules, card) == "S" for card in hand)
    face = any(card[0] in "JQKA" or card in rules["top_trumps"] for card in hand)
    return {
        "never": False,
        "no_spades": not spade,
        "no_spades_or_no_faces": not spade or not face,
        "no_spades_and_no_faces": not spade and not face,
    }[rules["redeal"]]


def number(bid):
    return 0 if bid == "blind nil" else bid


def open_bids(rules, hand, partner_bid, others_total=None):
    spades = sum(suit(rules, card) == "S" for card in hand)
    if rules["bidding"] == "mirror":
        return [spades]
    if rules["bidding"] == "whiz":
        return sorted({0, spades})
    has_nil = rules["nil_bonus"] is not None
    own = sorted({*range(rules["min_bid"], len(hand) + 1), *([0] if has_nil else [])})

    def allowed(a, b):
        return (
            a + b >= rules["min_team_bid"]
            and not (rules["cap_team_bid"] and a + b > len(hand))
            and not (has_nil and rules["both_nil"] == "forbidden" and a == b == 0)
            and not (rules["bidding"] == "suicide" and (a == 0) == (b == 0))
        )

    others = own if partner_bid is None else [number(partner_bid)]
    if rules["hook_last_bid"] and others_total is not None:
        own = [bid for bid in own if bid + others_total != len(hand)]
    return [bid for bid in own if any(allowed(bid, other) for other in others)]


def may_follow_with_blind_nil(rules, partner_bid):
    return rules["both_blind_nil"] or partner_bid != "blind nil"


def blind_contract(rules, bids, unseen):
    numbers = all(unseen) and not any(is_nil(rules, bid) for bid in bids)
    return numbers and rules["blind_bid_min"] is not None and sum(bids) >= rules["blind_bid_min"]


def team_score(rules, size, bids, tricks, bags, blind=False, docked=0):
    """The points, the bags carried on, and whether the team was set, in a hand of that size."""
    if None in bids:
        return 10 * max(sum(tricks) - docked, 0), bags, False
    nil = [is_nil(rules, bid) for bid in bids]
    stakes = [rules["blind_nil_bonus" if bid == "blind nil" else "nil_bonus"] for bid in bids]
    if nil == [True, True] and rules["both_nil"] == "together":
        return (-sum(stakes) if any(tricks) else sum(stakes)), bags, False

    points, counted, fate = 0, 0, rules["failed_nil_tricks"]
    for bid_nil, stake, taken in zip(nil, stakes, tricks, strict=True):
        if bid_nil:
            points += -stake if taken else stake
        if not bid_nil or fate == "contract":
            counted += taken
        elif fate != "ignored":
            bags += taken
            points += taken * rules["bag_points"] * (fate == "bags")
    contract, counted = sum(map(number, bids)), max(counted - docked, 0)
    row = rules["contract_values"].get(str(contract))
    blind_row = blind and rules["contract_values"].get(f"blind {contract}")
    if counted < contract:
        flat = contract >= 10 and rules["ten_bid_penalty"] is not None
        charged = contract - counted if rules["set_by_shortfall"] else contract
        loss = rules["ten_bid_penalty"] if flat else charged * rules["set_penalty"]
        loss = (row[1] if row else loss) * (2 if blind and rules["double_blind_set"] else 1)
        points -= blind_row[1] if blind_row else loss
    else:
        gain = contract * 10
        if contract >= 10 and rules["ten_bid_points"] is not None:
            gain = rules["ten_bid_points"]
        if contract == size and rules["boston_points"] is not None:
            gain = rules["boston_points"]
        gain = (row[0] if row else gain) * (2 if blind else 1)
        points += (blind_row[0] if blind_row else gain) + (counted - contract) * rules["bag_points"]
        bags += counted - contract
    penalised = False
    while rules["bag_limit"] and bags >= rules["bag_limit"]:
        points, bags, penalised = points - rules["bag_penalty"], bags - rules["bag_limit"], True
    return points, 0 if penalised and not rules["carry_bags"] else bags, counted < contract


def outcome(rules, hand_number, teams):
    """The winner and the ending. Each team has its score, sets, streak, contract and tricks."""
    size = sum(team["tricks"] for team in teams)
    for place, team in enumerate(teams):
        bid_it = team["contract"] == size and not team["streak"]
        wins = {"never": False, "when_bid": bid_it, "always": True}[rules["boston_wins"]]
        if team["tricks"] == size and wins:
            return place, "boston"

    def reached(count, limit):
        return rules[limit] is not None and count >= rules[limit]

    holds = {
        "sets": [
            reached(team["sets"], "set_limit") or reached(team["streak"], "set_streak_limit")
            for team in teams
        ],
        "first_hand": [
            hand_number == 1 and team["tricks"] < rules["first_hand_min_tricks"] for team in teams
        ],
        "target": [reached(team["score"], "target") for team in teams],
        "floor": [rules["floor"] is not None and team["score"] <= rules["floor"] for team in teams],
        "max_hands": [reached(hand_number, "max_hands")],
    }
    endings = [ending for ending, facts in holds.items() if any(facts)]
    ranks = [
        (not (by_sets or by_tricks), team["score"])
        for by_sets, by_tricks, team in zip(holds["sets"], holds["first_hand"], teams, strict=True)
    ]
    first, second = sorted(ranks, reverse=True)[:2]
    return (ranks.index(first), endings[0]) if endings and first > second else (None, None)


def can_claim(rules, hand, unseen, spades_broken):
    for letter in "CDHS":
        held = sorted((power(rules, c) for c in hand if suit(rules, c) == letter), reverse=True)
        out = [power(rules, card) for card in unseen if suit(rules, card) == letter]
        if any(mine < theirs for mine in held[: len(out)] for theirs in out):
            return False
    trumps, trumps_out = (sum(suit(rules, c) == "S" for c in cards) for cards in (hand, unseen))
    if trumps == len(hand) or not trumps_out:
        return True
    return trumps >= trumps_out and (spades_broken or rules["spade_lead"] == "anytime")
