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
    if trick:
        return [card for card in hand if suit(rules, card) == suit(rules, trick[0])] or hand
    if not earlier_tricks and rules["first_lead"] == "two_of_clubs":
        return hand[:1]
    if rules["spade_lead"] == "anytime" or broken(rules, earlier_tricks):
        return hand
    return [card for card in hand if suit(rules, card) != "S"] or hand


def number(bid):
    return 0 if bid == "blind nil" else bid


def open_bids(rules, hand, partner_bid):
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
    return [bid for bid in own if any(allowed(bid, other) for other in others)]


def team_score(rules, bids, tricks, bags):
    """The points, and the bags carried on."""
    nil = [rules["nil_bonus"] is not None and number(bid) == 0 for bid in bids]
    stakes = [rules["blind_nil_bonus" if bid == "blind nil" else "nil_bonus"] for bid in bids]
    if nil == [True, True] and rules["both_nil"] == "together":
        return (-sum(stakes) if any(tricks) else sum(stakes)), bags

    points, counted, fate = 0, 0, rules["failed_nil_tricks"]
    for is_nil, stake, taken in zip(nil, stakes, tricks, strict=True):
        if is_nil:
            points += -stake if taken else stake
        if not is_nil or fate == "contract":
            counted += taken
        elif fate != "ignored":
            bags += taken
            points += taken * rules["bag_points"] * (fate == "bags")
    contract = sum(map(number, bids))
    if counted < contract:
        points -= contract * rules["set_penalty"]
    else:
        big = contract >= 10 and rules["ten_bid_points"] is not None
        points += rules["ten_bid_points"] if big else contract * 10
        points += (counted - contract) * rules["bag_points"]
        bags += counted - contract
    while rules["bag_limit"] and bags >= rules["bag_limit"]:
        points, bags = points - rules["bag_penalty"], bags - rules["bag_limit"]
    return points, bags


def match_winner(rules, scores, hands_played):
    over = rules["max_hands"] is not None and hands_played >= rules["max_hands"]
    for score in scores:
        over |= score >= rules["target"] or (rules["floor"] is not None and score <= rules["floor"])
    first, second = sorted(scores, reverse=True)[:2]
    return scores.index(first) if over and first > second else None
