"""The rules that a room can start from, each with a line for the menu."""

import textwrap

import house_rules

import spades

PRESETS = {
    **spades.PRESETS,
    # Add your own house rules like this.
    "blind-six": spades.JJDD.replace(
        nil_bonus=None,
        blind_nil_bonus=None,
        blind_bid_min=6,
        first_hand_bids_itself=True,
        min_table_bid=10,
        boston_wins="always",
        set_limit=3,
    ),
}

_LINES = {
    "zipi-classic": "The usual game: partners, Nil, Blind Nil and bags, to {target}.",
    "zipi-quick": "The usual game, but only to {target}.",
    "spades-plus": "Blind Nil is on offer in every hand, so all cards are dealt face down.",
    "kitchen-table": "Gentler: Nil is worth {nil_bonus}, bags cost {bag_penalty}, no Blind Nil.",
    "pagat": "A Blind Nil bidder swaps {blind_nil_pass} cards with their partner.",
    "bicycle": "No partners and no Nil, and a failed bid costs nothing.",
    "jokers": "The big and little jokers are the top trumps.",
    "jjdd": "The top trumps are the jokers, the 2 of diamonds and the 2 of spades.",
    "solo": "Four players, each for themselves.",
    "three-handed": "Three players, each for themselves.",
    "two-handed": "Two players, who draw their hands by keeping or discarding cards.",
    "whiz": "Bid the number of spades that you hold, or Nil.",
    "mirror": "Bid exactly the number of spades that you hold.",
    "suicide": "One partner on each team must bid Nil.",
    "tournament": "Jokers and no Nil, to {target}. A team is out at {set_limit} sets.",
    "blind-six": "Jokers and deuces. Hand 1 bids itself, and a team far behind may bid blind.",
}


def describe(preset: str, rules: spades.RuleSet) -> str:
    """Return the preset's line for the menu, or else say how these rules differ from it."""
    base = PRESETS.get(preset, rules)
    changes = [
        f"{field.label}: {house_rules.in_words(field, rules)}."
        for name, field in spades.RULE_FIELDS.items()
        if getattr(rules, name) != getattr(base, name)
    ]
    if changes:
        return textwrap.shorten(" ".join(["House rules.", *changes]), 100, placeholder=" …")
    return _LINES.get(preset, "").format(**rules.to_dict())
