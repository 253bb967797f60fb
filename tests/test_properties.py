"""What holds under every rule set, at every point of a match."""

import pickle

import reference
from helpers import EVERY_MOVE, JSON_VALUES, play, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import spades
from spades import BLIND_NIL, LOOK, Phase, strategies


def words(cards):
    return [str(card) for card in cards]


class Match(RuleBasedStateMachine):
    """Plays whole matches, checking every state on the way against the reference rules."""

    @initialize(rules=strategies.rule_sets(), rng=st.randoms(use_true_random=True))
    def start(self, rules, rng):
        self.rules = rules.replace(max_hands=min(rules.max_hands or 3, 3))
        self.plain, self.rng = self.rules.to_dict(), rng
        self.state = spades.new_game(self.rules, dealer=rng.randrange(rules.players))

    @rule(moves=st.sampled_from([30, 1, 2, 5, 15]))
    def advance(self, moves):
        for _ in range(moves):
            before = self.state
            if before.phase is Phase.OVER:
                return
            facts = before.hands, before.bids, before.trick, before.scores, hash(before)
            if before.phase is Phase.DEALING:
                self.state = spades.deal(before, seed=self.rng.getrandbits(32))
            else:
                self.check_the_moves_on_offer()
                self.state = play(before, [self.rng.choice(spades.legal_moves(before))])
            assert facts == (before.hands, before.bids, before.trick, before.scores, hash(before))
            assert self.state.step == before.step + 1
            if self.state.turn is None:
                self.check_the_score(before)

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
        else:
            partner_bid = state.bids[(seat + 2) % 4] if rules.table == "partners" else None
            expected = reference.open_bids(self.plain, hand, partner_bid)
            if state.face_down[seat] and rules.bidding in ("whiz", "mirror"):
                expected = [LOOK, BLIND_NIL]
            elif state.face_down[seat]:
                expected = [LOOK, *[BLIND_NIL] * (0 in expected), *expected]
            assert list(moves) == expected

    def check_the_score(self, before):
        state, rules, hand = self.state, self.rules, self.state.history[-1]
        assert hand.score == spades.score_hand(
            state.bids, state.tricks_won, bags=before.bags, rules=rules
        )
        assert (hand.hand_number, hand.bids, hand.tricks) == (
            state.hand_number,
            state.bids,
            state.tricks,
        )
        assert sum(hand.tricks_won) == rules.tricks_per_hand
        for team in range(rules.teams):
            seats = [seat for seat in range(rules.players) if rules.team_of(seat) == team]
            bids, tricks = [state.bids[s] for s in seats], [state.tricks_won[s] for s in seats]
            points, bags = reference.team_score(self.plain, bids, tricks, before.bags[team])
            assert (state.scores[team], state.bags[team]) == (before.scores[team] + points, bags)
            assert state.contracts[team] == sum(map(reference.number, bids))
        winner = reference.match_winner(self.plain, state.scores, state.hand_number)
        assert state.winning_team == winner
        sheet = [(each.bids, each.tricks_won) for each in state.history]
        assert state.scoreboard == spades.score_match(sheet, rules=rules)
        assert state.phase is (Phase.DEALING if winner is None else Phase.OVER)

    @invariant()
    def cards_are_conserved_and_in_order(self):
        state = self.state
        places = [*state.hands, state.trick, *(trick.cards for trick in state.tricks)]
        assert sorted(sum(places, ())) == (sorted(self.rules.deck) if state.step else [])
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
        for team, carried in enumerate(self.state.bags):
            scores = [hand.score.teams[team] for hand in self.state.history]
            taken = sum(score.new_bags for score in scores)
            penalties, left = divmod(taken, self.rules.bag_limit or 1000)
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

    scores = [min(rng.randrange(3), rules.target - 1) for _ in range(rules.teams)]
    scores = None if rules.floor == 0 else scores
    state = spades.deal(spades.new_game(rules, dealer=0, scores=scores), seed=rng.getrandbits(32))
    twin = spades.new_game(rules, dealer=1, scores=turned(state.scores))
    twin = spades.deal(twin, turned(state.hands))
    while state.turn is not None:
        assert twin.turn == (state.turn + 1) % rules.players
        move = rng.choice(spades.legal_moves(state))
        state, twin = play(state, [move]), play(twin, [move])
    assert (twin.scores, twin.bags) == (turned(state.scores), turned(state.bags))
    assert (twin.tricks_won, twin.phase) == (turned(state.tricks_won), state.phase)


@given(st.sampled_from(Phase).flatmap(lambda p: st.tuples(st.just(p), strategies.states(phase=p))))
def test_the_strategy_reaches_each_phase(drawn):
    phase, state = drawn
    assert state.phase is phase
