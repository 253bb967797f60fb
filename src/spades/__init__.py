"""The rules of the card game Spades: immutable state, pure functions and house rules."""

from spades._cards import Card, Cards, Rank, Suit, parse_cards
from spades._choices import Bidding, BothNil, FailedNilTricks, FirstLead, SpadeLead, Table
from spades._errors import (
    IllegalMoveError,
    InvalidDealError,
    InvalidRecordError,
    InvalidRulesError,
    InvalidScoreError,
    ParseError,
    Reason,
    SpadesError,
)
from spades._game import (
    apply_bid,
    apply_move,
    apply_pass,
    apply_play,
    check_move,
    deal,
    legal_moves,
    new_game,
)
from spades._history import replay, undo
from spades._moves import BLIND_NIL, LOOK, NIL, Bid, BlindNil, Look, Move, parse_move
from spades._rule_fields import RuleChanges
from spades._ruleset import (
    BICYCLE,
    JJDD,
    JOKERS,
    KITCHEN_TABLE,
    MIRROR,
    PAGAT,
    PRESETS,
    SOLO,
    SPADES_PLUS,
    SUICIDE,
    THREE_HANDED,
    WHIZ,
    ZIPI_CLASSIC,
    ZIPI_QUICK,
    RuleSet,
)
from spades._saves import dumps, loads
from spades._scorekeeping import (
    HandFigures,
    TeamBids,
    TeamTricks,
    score_hand,
    score_match,
    score_team,
)
from spades._scores import HandScore, Scoreboard, ScoreRow, TeamScore, TeamScoreDict
from spades._state import FinishedHand, GameState, Phase
from spades._stateless import breaks_spades, check_card, legal_bids, legal_cards, trick_winner
from spades._tricks import Trick
from spades._view import PlayerView, RowDict, TrickDict, ViewDict, view

__version__ = "0.1.0"

__all__ = [
    "BICYCLE",
    "BLIND_NIL",
    "JJDD",
    "JOKERS",
    "KITCHEN_TABLE",
    "LOOK",
    "MIRROR",
    "NIL",
    "PAGAT",
    "PRESETS",
    "SOLO",
    "SPADES_PLUS",
    "SUICIDE",
    "THREE_HANDED",
    "WHIZ",
    "ZIPI_CLASSIC",
    "ZIPI_QUICK",
    "Bid",
    "Bidding",
    "BlindNil",
    "BothNil",
    "Card",
    "Cards",
    "FailedNilTricks",
    "FinishedHand",
    "FirstLead",
    "GameState",
    "HandFigures",
    "HandScore",
    "IllegalMoveError",
    "InvalidDealError",
    "InvalidRecordError",
    "InvalidRulesError",
    "InvalidScoreError",
    "Look",
    "Move",
    "ParseError",
    "Phase",
    "PlayerView",
    "Rank",
    "Reason",
    "RowDict",
    "RuleChanges",
    "RuleSet",
    "ScoreRow",
    "Scoreboard",
    "SpadeLead",
    "SpadesError",
    "Suit",
    "Table",
    "TeamBids",
    "TeamScore",
    "TeamScoreDict",
    "TeamTricks",
    "Trick",
    "TrickDict",
    "ViewDict",
    "apply_bid",
    "apply_move",
    "apply_pass",
    "apply_play",
    "breaks_spades",
    "check_card",
    "check_move",
    "deal",
    "dumps",
    "legal_bids",
    "legal_cards",
    "legal_moves",
    "loads",
    "new_game",
    "parse_cards",
    "parse_move",
    "replay",
    "score_hand",
    "score_match",
    "score_team",
    "trick_winner",
    "undo",
    "view",
]

# Tracebacks and pickles name an error by its public path, which no reshaping here can break.
for _error in (SpadesError, *SpadesError.__subclasses__()):
    _error.__module__ = __name__
