"""What the seats do before the first card: draw, look, bid and pass."""

from typing import Final, TypeAlias, final

from spades._cards import Card
from spades._errors import IllegalMoveError
from spades._game.card_play import Hands
from spades._game.records import Phase
from spades._moves import LOOK, Bid, DrawMove, Look, Move
from spades._rulebook.bidding import bid_refusal, is_thrown_in, known_to, open_bids, passing_order
from spades._rulebook.dealing import drawer

SeatMove: TypeAlias = tuple[int, Move]

# Python 3.11 is slow to find a member on its enum, and every move asks for these.
DEALING: Final = Phase.DEALING
BIDDING: Final = Phase.BIDDING
PLAYING: Final = Phase.PLAYING
OVER: Final = Phase.OVER


@final
class Auction:
    """It never changes once made. When ``turn`` is None, it is over."""

    __slots__ = (
        "bid_unseen",
        "bids",
        "dealer",
        "face_down",
        "hands",
        "open_bids",
        "order",
        "phase",
        "turn",
    )

    def __init__(
        self,
        hands: Hands,
        dealer: int,
        order: tuple[int, ...],
        bids: tuple[Bid | None, ...],
        face_down: tuple[bool, ...],
        bid_unseen: tuple[bool, ...],
    ) -> None:
        self.hands = hands
        self.dealer = dealer
        self.order = order  # The seats that bid, first to last. None do in a hand that bids itself.
        self.bids = bids
        self.face_down = face_down
        self.bid_unseen = bid_unseen
        self.turn: int | None = None
        self.open_bids: tuple[Bid | Look, ...] = ()
        if hands.piles[dealer]:
            self.phase = Phase.DRAWING
            self.turn = drawer(dealer, [len(pile) for pile in hands.piles])
        elif order and None in bids:
            self.phase, turn = BIDDING, order[-bids.count(None)]
            self.turn, self.open_bids = turn, open_bids(hands.rules, *self._known_to(turn))
        elif not any(hands.held) or is_thrown_in(hands.rules, bids):
            self.phase = DEALING
        elif givers := self._passes_due():
            self.phase, self.turn = Phase.PASSING, givers[0]
        else:
            self.phase = PLAYING

    def after(self, seat: int, move: Move) -> "Auction":
        hands, bids, face_down, unseen = self.hands, self.bids, self.face_down, self.bid_unseen
        if self.phase is BIDDING and not isinstance(move, Card | DrawMove):
            if move is not LOOK:
                bids = bids[:seat] + (move,) + bids[seat + 1 :]
            if face_down[seat]:
                face_down = face_down[:seat] + (False,) + face_down[seat + 1 :]
                unseen = unseen[:seat] + (move is not LOOK,) + unseen[seat + 1 :]
        elif isinstance(move, Card):
            hands = hands.after_pass(seat, move)
        else:
            hands = hands.after_draw(seat, DrawMove(str(move)))
        return Auction(hands, self.dealer, self.order, bids, face_down, unseen)

    def refusal(self, seat: int, move: Bid | Look) -> IllegalMoveError | None:
        return bid_refusal(self.hands.rules, move, *self._known_to(seat))

    def pass_counts(self) -> tuple[int, ...]:
        hands = self.hands
        if hands.passed is not None:
            return tuple([len(cards) for cards in hands.passed])
        givers = passing_order(hands.rules, self.bids, self.order)
        return tuple([givers.count(seat) for seat in range(len(hands.held))])

    def _passes_due(self) -> list[int]:
        givers = passing_order(self.hands.rules, self.bids, self.order)
        return givers and givers[sum(self.pass_counts()) :]

    def _known_to(self, seat: int) -> tuple[int | None, Bid | None, int | None]:
        hands = self.hands
        seen = None if self.face_down[seat] else (hands.held[seat] & hands.deck.spades).bit_count()
        return known_to(hands.rules, seat, self.bids, seen)
