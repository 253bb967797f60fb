"""What the seats do before the first card: look, bid and pass."""

from typing import TypeAlias, final

from spades._cards import Card
from spades._errors import IllegalMoveError
from spades._game.position import Hands
from spades._moves import LOOK, Bid, Look, Move
from spades._rulebook.bidding import bid_refusal, open_bids
from spades._rulebook.passing import passing_order

SeatMove: TypeAlias = tuple[int, Move]


@final
class Auction:
    """It never changes once made. When ``turn`` is None, it is over."""

    __slots__ = ("bids", "dealt_face_down", "hands", "moves", "open_bids", "order", "turn")

    def __init__(
        self,
        hands: Hands,
        order: tuple[int, ...],
        dealt_face_down: tuple[bool, ...],
        bids: tuple[Bid | None, ...],
        moves: tuple[SeatMove, ...] = (),
    ) -> None:
        self.hands = hands
        self.order = order  # The seats that bid, first to last. None do in a hand that bids itself.
        self.dealt_face_down = dealt_face_down
        self.bids = bids
        self.moves = moves
        self.turn: int | None = None
        self.open_bids: tuple[Bid | Look, ...] = ()
        if order and None in bids:
            self.turn = order[-bids.count(None)]
            self.open_bids = open_bids(hands.rules, *self._known_to(self.turn))
        elif givers := passing_order(hands.rules, bids, order):
            self.turn = next(iter(givers[len(self.passes()) :]), None)

    def after(self, seat: int, move: Move) -> "Auction":
        hands, bids = self.hands, self.bids
        if isinstance(move, Card):
            bit, pair = hands.deck.bit[move], (seat, hands.rules.partner_of(seat))
            held = [hand ^ bit if each in pair else hand for each, hand in enumerate(hands.held)]
            hands = Hands(hands.rules, tuple(held))
        elif move is not LOOK:
            bids = (*bids[:seat], move, *bids[seat + 1 :])
        return Auction(hands, self.order, self.dealt_face_down, bids, self.moves + ((seat, move),))

    def face_down(self) -> tuple[bool, ...]:
        return self._never_looked(has_bid=False)

    def bid_unseen(self) -> tuple[bool, ...]:
        return self._never_looked(has_bid=True)

    def refusal(self, seat: int, move: Bid | Look) -> IllegalMoveError | None:
        return bid_refusal(self.hands.rules, move, *self._known_to(seat))

    def passes(self) -> list[tuple[int, Card]]:
        return [(seat, move) for seat, move in self.moves if isinstance(move, Card)]

    def _known_to(self, seat: int) -> tuple[int | None, Bid | None]:
        """All that a seat's bids may depend on: the spades it has seen, and its partner's bid."""
        hands, partner = self.hands, self.hands.rules._partners[seat]
        unseen = self.dealt_face_down[seat] and self.face_down()[seat]
        seen = None if unseen else (hands.held[seat] & hands.deck.spades).bit_count()
        return seen, None if partner is None else self.bids[partner]

    def _never_looked(self, has_bid: bool) -> tuple[bool, ...]:
        if True not in self.dealt_face_down:
            return self.dealt_face_down
        return tuple(
            [
                down and (self.bids[seat] is not None) == has_bid and (seat, LOOK) not in self.moves
                for seat, down in enumerate(self.dealt_face_down)
            ]
        )
