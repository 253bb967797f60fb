"""Random choices, made from ``Random.random`` alone: Python keeps no other method stable."""

from random import Random


def index_below(rng: Random, count: int) -> int:
    return int(rng.random() * count)


def weighted_index(rng: Random, weights: list[int]) -> int:
    left, index = index_below(rng, sum(weights)), 0
    while left >= weights[index]:
        left -= weights[index]
        index += 1
    return index


def draw(rng: Random, cards: list[int], count: int) -> int:
    """Take so many cards out of the list, and give them as a mask."""
    drawn = 0
    for _ in range(count):
        drawn |= cards.pop(index_below(rng, len(cards)))
    return drawn
