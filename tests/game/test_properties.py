"""What holds under every rule set, at every point of a match."""

import pickle

import reference
from helpers import EVERY_MOVE, JSON_VALUES, play, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import spades
from spades import BLIND_NIL, DISCARD, KEEP, LOOK, Card, Phase, strategies


def words(cards):
    return [str(card) for card in cards]


class Match(RuleBasedStateMachine):
    """Plays whole matches, checking every state on the way against the reference rules."""

    @initialize(rules=strategies.rule_sets(), rng=st.randoms(use_true_random=True))
    def start(self, rules, rng):
        self.rules = rules.replace(max_hands=min(rules.max_hands or 3, 3))
        self.plain, self.rng = self.rules.to_dict(), rng
        self.first_dealer, self.sheet = rng.randrange(rules.players), []
        self.state = spades.new_game(self.rules, dealer=self.first_dealer)

    @rule(moves=st.sampled_from([30, 1, 2, 5, 15]))
    def advance(self, moves):
        for _ in range(moves):
            before = self.state
            if before.phase is Phase.OVER:
                return
            facts = before.hands, before.bids, before.trick, before.scores, hash(before)
            if before.phase is Phase.DEALING:
                self.state = spades.deal(before, seed=self.rng.getrandbits(32))
                self.check_the_deal(before)
            else:
                self.check_the_turn()
                self.check_the_moves_on_offer()
                moves = spades.legal_moves(before)
                move = self.rng.choice(moves[: self.rng.choice([3, 8, 60])])
                self.moves.append((before.turn, move))
                self.state = play(before, [move])
            assert facts == (before.hands, before.bids, before.trick, before.scores, hash(before))
            assert self.state.step == before.step + 1
            if self.state.turn is None and before.phase is Phase.PLAYING:
                self.check_the_score(before)
            elif self.state.turn is None:
                assert sum(self.state.contracts) < self.rules.min_table_bid
                assert self.state.scoreboard == before.scoreboard

    def check_the_deal(self, before):
        state, played, self.moves = self.state, len(before.history), []
        assert state.hand_number == played + 1
        assert state.dealer == (self.first_dealer + played) % self.rules.players
        assert not any(reference.misdeal(self.plain, words(hand)) for hand in state.hands)
        unbid = self.rules.first_hand_bids_itself and not played
        first = Phase.PLAYING if unbid else Phase.BIDDING
        assert state.phase is (first if self.rules.draw == "off" else Phase.DRAWING)
        self.dealt_face_down = [
            not unbid and reference.dealt_face_down(self.plain, state.scores, seat)
            for seat in range(self.rules.players)
        ]
        assert list(state.face_down) == self.dealt_face_down

    def check_the_turn(self):
        state, rules = self.state, self.plain
        draws = [move for _, move in self.moves if move in (KEEP, DISCARD)]
        if rules["draw"] != "off" and len(draws) < 2 * self.rules.tricks_per_hand:
            assert (state.phase, state.turn) == ("drawing", (state.dealer + 1 + len(draws)) % 2)
            return
        bids = [move for _, move in self.moves if move is BLIND_NIL or type(move) is int]
        cards = [move for _, move in self.moves if type(move) is Card]
        givers = reference.givers(rules, state.dealer, state.bids)
        if state.phase is Phase.BIDDING:
            assert state.turn == reference.bidders(rules, state.dealer)[len(bids)]
            return
        assert not bids or sum(state.contracts) >= self.rules.min_table_bid
        assert state.phase is (Phase.PASSING if givers[len(cards) :] else Phase.PLAYING)
        if state.phase is Phase.PASSING:
            assert state.turn == givers[len(cards)]
        elif len(cards) == len(givers):
            hands = list(map(words, state.hands))
            assert state.turn == reference.first_leader(rules, state.dealer, state.bids, hands)

    def check_the_moves_on_offer(self):
        state, rules, seat = self.state, self.rules, self.state.turn
        moves, hand = spades.legal_moves(state), words(state.hands[seat])
        assert moves, "a dead end"
        if state.phase is Phase.PLAYING:
            earlier = [words(trick.cards) for trick in state.tricks]
            assert words(moves) == reference.playable(self.plain, hand, words(state.trick), earlier)
            assert state.spades_broken == reference.broken(
                self.plain, [*earlier, words(state.trick)]
            )
        elif state.phase is Phase.PASSING:
            assert words(moves) == hand
        elif state.phase is Phase.DRAWING:
            assert moves == (KEEP, DISCARD)
        else:
            partner_bid = state.bids[(seat + 2) % 4] if rules.table == "partners" else None
            made = [reference.number(bid) for bid in state.bids if bid is not None]
            total = sum(made) if len(made) == rules.players - 1 else None
            expected = reference.open_bids(self.plain, hand, partner_bid, total)
            blind_nil = [BLIND_NIL] * (None not in (rules.nil_bonus, rules.blind_nil_bonus))
            blind_nil *= reference.may_follow_with_blind_nil(self.plain, partner_bid)
            if state.face_down[seat] and rules.bidding in ("whiz", "mirror"):
                expected = [LOOK, *blind_nil]
            elif state.face_down[seat]:
                expected = [LOOK, *blind_nil * (0 in expected), *expected]
            assert list(moves) == expected

    def check_the_score(self, before):
        state, rules, hand = self.state, self.rules, self.state.history[-1]
        assert (hand.hand_number, hand.tricks) == (state.hand_number, state.tricks)
        assert hand.bids == (() if None in state.bids else state.bids)
        assert sum(hand.tricks_won) == rules.tricks_per_hand
        unseen = [
            down and (seat, LOOK) not in self.moves
            for seat, down in enumerate(self.dealt_face_down)
        ]
        assert list(state.bid_unseen) == unseen
        teams, written = [], []
        for team in range(rules.teams):
            bids, tricks = state.bids[team :: rules.teams], state.tricks_won[team :: rules.teams]
            blind = reference.blind_contract(self.plain, bids, unseen[team :: rules.teams])
            points, bags, was_set = reference.team_score(
                self.plain, rules.tricks_per_hand, bids, tricks, before.bags[team], blind
            )
            expected = {
                "score": before.scores[team] + points,
                "sets": before.sets[team] + was_set,
                "streak": (before.set_streaks[team] + 1) * was_set,
                "contract": sum(map(reference.number, hand.bids[team :: rules.teams])),
            }
            kept = state.scores, state.sets, state.set_streaks, state.contracts
            assert [each[team] for each in kept] == list(expected.values())
            assert (state.bags[team], hand.score.teams[team].blind) == (bags, blind)
            teams.append(expected | {"tricks": sum(tricks)})
            written.append([f"blind {bid}" for bid in bids] if blind else bids)
        outcome = reference.outcome(self.plain, state.hand_number, teams)
        assert (state.winning_team, state.ending) == outcome
        assert state.phase is (Phase.OVER if state.ending else Phase.DEALING)
        self.sheet.append((written if hand.bids else None, hand.tricks_won))
        assert hand.score == spades.score_hand(*self.sheet[-1], bags=before.bags, rules=rules)
        assert state.scoreboard == spades.score_match(self.sheet, rules=rules)

    @invariant()
    def cards_are_conserved_and_in_order(self):
        state = self.state
        places = [*state.hands, state.trick, *(trick.cards for trick in state.tricks)]
        cards, in_use = sum(places, ()), self.rules.players * self.rules.tricks_per_hand
        assert len(set(cards) & set(self.rules.deck)) == len(cards)
        assert len(cards) == (in_use if state.step else 0) or state.phase is Phase.DRAWING
        for hand in map(words, state.hands):
            assert hand == reference.hand_order(self.plain, hand)

    @invariant()
    def tricks_go_to_their_winners_who_lead_next(self):
        state = self.state
        winners = [trick.winner for trick in state.tricks]
        for trick in state.tricks:
            assert trick.winner == trick.plays[reference.winner(self.plain, words(trick.cards))][0]
        leaders = [*(trick.leader for trick in state.tricks), state.leader][1:]
        assert leaders == winners or (state.turn is None and leaders[:-1] == winners[:-1])
        assert list(state.tricks_won) == [winners.count(s) for s in range(self.rules.players)]

    @invariant()
    def bags_are_conserved(self):
        for team, carried in enumerate(self.state.bags if self.rules.carry_bags else ()):
            scores = [hand.score.teams[team] for hand in self.state.history]
            taken = sum(score.new_bags for score in scores)
            penalties, left = divmod(taken, self.rules.bag_limit or 10_000)
            assert carried == left
            assert sum(s.penalty_points for s in scores) == -penalties * self.rules.bag_penalty

    def teardown(self):
        if hasattr(self, "state"):
            self.advance(400)


TestMatch = Match.TestCase
TestMatch.settings = settings(stateful_step_count=15)


@given(strategies.states())
def test_a_move_is_accepted_exactly_when_it_is_listed(state):
    for seat in [None, *range(state.rules.players)]:
        listed = spades.legal_moves(state, seat=seat)
        accepted = [
            move for move in EVERY_MOVE if spades.check_move(state, move, seat=seat) is None
        ]
        assert set(accepted) == set(listed)
        for move in listed:
            after = spades.apply_move(state, move, seat=seat)
            assert after == spades.apply_move(state, str(move), seat=seat) != state


@given(strategies.states(), JSON_VALUES | st.binary(), JSON_VALUES | st.integers(0, 3))
def test_any_input_is_a_legal_move_or_an_illegal_move_error(state, move, seat):
    for who in seat, state.turn:
        try:
            after = spades.apply_move(state, move, seat=who)
        except spades.IllegalMoveError as error:
            refused = pickle.loads(pickle.dumps(error))
            assert refusal(state, move, who) == (refused.reason, str(refused))
            assert len(str(refused)) < 400
        else:
            assert after.step == state.step + 1


@given(strategies.rule_sets(), st.randoms(use_true_random=True))
def test_turning_the_table_round_turns_the_result_round(rules, rng):
    def turned(entries):
        return (*entries[-1:], *entries[:-1])

    scores = [min(rng.randrange(3), (rules.target or 3) - 1) for _ in range(rules.teams)]
    scores = None if rules.floor == 0 else scores
    start = {"sets": [0] * rules.teams, "set_streaks": [0] * rules.teams, "hands_played": 0}
    state = spades.new_game(rules, dealer=0, scores=scores, **start)
    state = spades.deal(state, seed=rng.getrandbits(32))
    twin = spades.new_game(rules, dealer=1, scores=turned(state.scores), **start)
    dealt = spades.to_position(state)["hands" if rules.draw == "off" else "piles"]
    twin = spades.deal(twin, turned(dealt))
    while state.turn is not None:
        assert twin.turn == (state.turn + 1) % rules.players
        move = rng.choice(spades.legal_moves(state))
        state, twin = play(state, [move]), play(twin, [move])
    assert (twin.scores, twin.bags) == (turned(state.scores), turned(state.bags))
    assert (twin.tricks_won, twin.phase) == (turned(state.tricks_won), state.phase)
