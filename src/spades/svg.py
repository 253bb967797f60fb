"""Pictures of cards and tables, as SVG that needs no other package, font or file.

Each function returns a string to save or to put in a page. A notebook draws it by itself.
"""

from collections.abc import Sequence

from spades._cards import Cards, parse_cards
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet, read_rules
from spades._view.picture import cards_picture, table_picture
from spades._view.player_view import PlayerView

__all__ = ["cards", "table"]


class _Picture(str):
    def _repr_svg_(self) -> str:
        return self


def table(view: PlayerView, *, names: Sequence[str] | None = None) -> str:
    """The table from a view's seat, with a name for each seat. Names stay text.

    >>> table(view(deal(new_game()), 0), names=["<b>", "W", "N", "E"]).count("&lt;b&gt;") > 0
    True
    """
    if not isinstance(view, PlayerView):
        raise TypeError("A table is drawn from a seat's view: give spades.view(state, seat).")
    return _Picture(table_picture(view, names))


def cards(cards: Cards, *, rules: RuleSet = ZIPI_CLASSIC) -> str:
    """A row of cards in the order given, with the top trumps of these rules marked.

    >>> cards("AS 10H")[:4]
    '<svg'
    """
    return _Picture(cards_picture(read_rules(rules), parse_cards(cards)))
