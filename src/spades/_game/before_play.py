"""What the seats do between the deal and the first card: they draw, look, bid and pass."""

from typing import Final, final

from spades._cards import Card
from spades._errors import IllegalMoveError
from spades._game.card_play import Hands
from spades._game.records import Phase
from spades._moves import LOOK, Bid, DrawMove, Look, Move
from spades._rulebook.bidding import (
    bid_refusal,
    bidding_order,
    bids_itself,
    is_thrown_in,
    known_to,
    open_bids,
    passing_order,
)
from spades._rulebook.dealing import drawer
from spades._ruleset import RuleSet

# Python 3.11 is slow to find a member on its enum, and every move asks for these.
DEALING: Final = Phase.DEALING
DRAWING: Final = Phase.DRAWING
BIDDING: Final = Phase.BIDDING
PASSING: Final = Phase.PASSING
PLAYING: Final = Phase.PLAYING
OVER: Final = Phase.OVER


def bidders(rules: RuleSet, dealer: int, hand_number: int) -> tuple[int, ...]:
    """List the seats that bid in a hand, first to last. None do in a hand that bids itself."""
    return () if bids_itself(rules, hand_number) else bidding_order(rules, dealer)


@final
class BeforePlay:
    """BeforePlay holds the hands and the bids, and works out from them whose move is due.

    It never changes once made. Its ``turn`` is None once nothing is left to do before play, and its
    ``phase`` then says whether the hand is played or a deal is due.
    """

    __slots__ = (
        "bid_unseen",
        "bidders",
        "bids",
        "dealer",
        "face_down",
        "hands",
        "is_dealt",
        "open_bids",
        "phase",
        "turn",
    )

    def __init__(
        self,
        hands: Hands,
        dealer: int,
        bidders: tuple[int, ...],
        bids: tuple[Bid | None, ...],
        face_down: tuple[bool, ...],
        bid_unseen: tuple[bool, ...],
        is_dealt: bool = True,
    ) -> None:
        self.hands = hands
        self.dealer = dealer
        self.bidders = bidders
        self.bids = bids
        self.face_down = face_down
        self.bid_unseen = bid_unseen
        self.is_dealt = is_dealt
        self.turn: int | None = None
        self.open_bids: tuple[Bid | Look, ...] = ()
        if hands.piles[dealer]:  # The dealer draws last, so its pile is the last to run out.
            self.phase = DRAWING
            self.turn = drawer(dealer, [len(pile) for pile in hands.piles])
        elif bidders and None in bids:
            bids_made = len(bids) - bids.count(None)
            self.phase, turn = BIDDING, bidders[bids_made]
            self.turn, self.open_bids = turn, open_bids(hands.rules, *self._known_to(turn))
        elif not is_dealt or is_thrown_in(hands.rules, bids):
            self.phase = DEALING
        elif givers := self._passes_due():
            self.phase, self.turn = PASSING, givers[0]
        else:
            self.phase = PLAYING

    def after(self, seat: int, move: Move) -> "BeforePlay":
        """Make a move that is known to be legal."""
        hands, bids, face_down, unseen = self.hands, self.bids, self.face_down, self.bid_unseen
        if isinstance(move, Card):
            hands = hands.after_pass(seat, move)
        elif isinstance(move, DrawMove):
            hands = hands.after_draw(seat, move)
        else:
            if move is not LOOK:
                bids = bids[:seat] + (move,) + bids[seat + 1 :]
            if face_down[seat]:
                face_down = face_down[:seat] + (False,) + face_down[seat + 1 :]
                unseen = unseen[:seat] + (move is not LOOK,) + unseen[seat + 1 :]
        return BeforePlay(hands, self.dealer, self.bidders, bids, face_down, unseen)

    def refusal(self, seat: int, move: Bid | Look) -> IllegalMoveError | None:
        return bid_refusal(self.hands.rules, move, *self._known_to(seat))

    def pass_counts(self) -> tuple[int, ...]:
        """Count the cards that each seat has given."""
        hands = self.hands
        if hands.passed is not None:
            return tuple([len(cards) for cards in hands.passed])
        givers = passing_order(hands.rules, self.bids, self.bidders)
        return tuple([givers.count(seat) for seat in range(len(hands.held))])

    def hand_sizes(self) -> tuple[int, ...]:
        """Count each seat's cards before any is played, from what all can see and not from them."""
        rules, counts = self.hands.rules, self.pass_counts()
        if not self.is_dealt:
            return (0,) * rules.players
        sizes = []
        for seat, partner in enumerate(rules._partners):
            gained = 0 if partner is None else counts[partner] - counts[seat]
            still_to_draw = len(self.hands.piles[seat]) // 2
            sizes.append(rules.tricks_per_hand + gained - still_to_draw)
        return tuple(sizes)

    def _passes_due(self) -> list[int]:
        """List the seat that gives each card still to be passed."""
        givers = passing_order(self.hands.rules, self.bids, self.bidders)
        return givers[sum(self.pass_counts()) :] if givers else givers

    def _known_to(self, seat: int) -> tuple[int | None, Bid | None, int | None]:
        hands = self.hands
        seen = None if self.face_down[seat] else (hands.held[seat] & hands.deck.spades).bit_count()
        return known_to(hands.rules, seat, self.bids, seen)
