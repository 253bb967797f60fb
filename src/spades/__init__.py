"""The rules of the card game Spades: immutable state, pure functions and house rules."""

from spades._cards import Card, Cards, Rank, Suit, parse_cards
from spades._errors import (
    IllegalMoveError,
    InvalidDealError,
    InvalidRecordError,
    InvalidRulesError,
    InvalidScoreError,
    ParseError,
    Reason,
    RefusalDict,
    SpadesError,
)
from spades._game.api import (
    apply_bid,
    apply_move,
    apply_pass,
    apply_play,
    check_move,
    deal,
    legal_moves,
    new_game,
    resign,
)
from spades._game.history import replay, undo
from spades._game.match import Phase
from spades._game.records import FinishedHand, Trick
from spades._game.state import GameState
from spades._moves import BLIND_NIL, LOOK, NIL, Bid, BlindNil, Look, Move
from spades._rulebook.ending import Ending
from spades._rulebook.hand_score import (
    HandScore,
    HandScoreDict,
    SeatedScoreDict,
    TeamScore,
    TeamScoreDict,
)
from spades._ruleset.choices import (
    Bidding,
    BidOrder,
    BostonWins,
    BothNil,
    FailedNilTricks,
    FirstLead,
    Redeal,
    SpadeLead,
    Table,
)
from spades._ruleset.reading import parse_move
from spades._ruleset.ruleset import (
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
    TOURNAMENT,
    WHIZ,
    ZIPI_CLASSIC,
    ZIPI_QUICK,
    RuleSet,
)
from spades._ruleset.typed_dicts import RuleChanges, RulesDict
from spades._saves import MAX_SAVE_SIZE, dumps, loads
from spades._scoresheet.api import (
    HandFigures,
    TeamBids,
    TeamTricks,
    score_hand,
    score_match,
    score_team,
)
from spades._scoresheet.scoreboard import Scoreboard, ScoreboardDict, ScoreRow, ScoreRowDict
from spades._stateless import breaks_spades, check_card, legal_bids, legal_cards, trick_winner
from spades._view.as_json import RowDict, TrickDict, ViewDict
from spades._view.player_view import PlayerView, view

__version__ = "0.2.0"

__all__ = [
    "BICYCLE",
    "BLIND_NIL",
    "JJDD",
    "JOKERS",
    "KITCHEN_TABLE",
    "LOOK",
    "MAX_SAVE_SIZE",
    "MIRROR",
    "NIL",
    "PAGAT",
    "PRESETS",
    "SOLO",
    "SPADES_PLUS",
    "SUICIDE",
    "THREE_HANDED",
    "TOURNAMENT",
    "WHIZ",
    "ZIPI_CLASSIC",
    "ZIPI_QUICK",
    "Bid",
    "BidOrder",
    "Bidding",
    "BlindNil",
    "BostonWins",
    "BothNil",
    "Card",
    "Cards",
    "Ending",
    "FailedNilTricks",
    "FinishedHand",
    "FirstLead",
    "GameState",
    "HandFigures",
    "HandScore",
    "HandScoreDict",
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
    "Redeal",
    "RefusalDict",
    "RowDict",
    "RuleChanges",
    "RuleSet",
    "RulesDict",
    "ScoreRow",
    "ScoreRowDict",
    "Scoreboard",
    "ScoreboardDict",
    "SeatedScoreDict",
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
    "resign",
    "score_hand",
    "score_match",
    "score_team",
    "trick_winner",
    "undo",
    "view",
]

# Tracebacks and pickles name each class and function by its public path, which never moves.
for _name in __all__:
    if getattr(globals()[_name], "__qualname__", None) == _name:
        globals()[_name].__module__ = __name__
