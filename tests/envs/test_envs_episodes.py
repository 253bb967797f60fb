"""What the two environments promise: rewards, endings, seeds, hidden cards and refusals."""

import pickle
from random import Random

import gymnasium
import numpy as np
import pytest
from helpers import finish_hand, position

import spades
from spades import IllegalMoveError, Phase, RuleSet, SpadesError, bots, envs

ACTIONS = {str(move): action for action, move in enumerate(envs.moves())}
TABLES = "zipi-quick", "pagat", "solo", "three-handed", "two-handed"
easy = bots.make("easy")


def seat_env(rules=spades.ZIPI_CLASSIC, **keywords):
    keywords.setdefault("opponents", "easy")
    if envs.env(rules).game.rules.has_partners:
        keywords.setdefault("partner", "easy")
    return gymnasium.make("spades.envs:Spades-v0", rules=rules, **keywords).unwrapped


both = pytest.mark.parametrize("make", [envs.env, seat_env])


def action_of(bot, env):
    game = env.game
    return envs.moves(game.rules).index(bot(spades.view(game, game.turn)))


def lowest(view):
    return view.legal_moves[0]


def play_table(env, bot=easy):
    """Give what each agent was paid, and how the episode ended for it."""
    paid, endings = {agent: [] for agent in env.agents}, []
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        paid[agent] += [reward] if reward else []
        if terminated or truncated:
            endings.append((terminated, truncated))
            env.step(None)
        else:
            assert not endings, "An agent left before the others."
            assert agent == f"player_{env.game.turn}"
            env.step(action_of(bot, env))
    return list(paid.values()), endings


def play_seat(env, bot=easy):
    paid = []
    while True:
        _, reward, terminated, truncated, _ = env.step(action_of(bot, env))
        paid += [reward] if reward else []
        if terminated or truncated:
            return paid, (terminated, truncated)


def owed(game, seat):
    """Work out from the score sheet what each hand should have paid a seat, unless nothing."""
    rewards = []
    for row in game.scoreboard.rows:
        others = list(row.score.points)
        own = others.pop(game.rules.team_of(seat))
        rewards.append((own - np.mean(others)) / 100)
    assert len(rewards) > 1
    return pytest.approx([reward for reward in rewards if reward])


def last_trick(rules=spades.ZIPI_CLASSIC, **facts):
    """Seat 0 has played its last card. Its team will score 70, and the other will lose 70."""
    return spades.from_position(
        rules,
        hands=["", "KS", "2C", "QH"],
        trick="AS",
        leader=0,
        bids=[4, 4, 3, 3],
        tricks_won=[3, 3, 3, 3],
        spades_broken=True,
        **facts,
    )


@pytest.mark.parametrize("rules", TABLES)
def test_the_tables_rewards_add_up_to_the_score_sheet(rules):
    env = envs.env(rules)
    env.reset(seed=1)
    paid, endings = play_table(env)
    assert paid == [owed(env.game, seat) for seat in range(len(paid))]
    assert (endings, env.game.phase) == ([(True, False)] * len(paid), Phase.OVER)


@pytest.mark.parametrize("rules", TABLES)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_seats_rewards_add_up_to_the_score_sheet(rules, seat):
    env = seat_env(rules, seat=seat)
    env.reset(seed=2)
    assert play_seat(env) == (owed(env.game, seat), (True, False))


@pytest.mark.parametrize("rules", ["zipi-quick", {"base": "three-handed", "target": 100}])
def test_a_win_pays_1_and_a_loss_costs_1(rules):
    env = envs.env(rules, reward="win")
    env.reset(seed=1)
    paid, _ = play_table(env)
    winners = env.game.rules.seats_of(env.game.winning_team)
    assert paid == [[1 if seat in winners else -1] for seat in range(len(paid))]
    for seat in 0, 1:
        env = seat_env(rules, seat=seat, reward="win")
        env.reset(seed=1)
        assert play_seat(env)[0] == [1 if env.game.winning_team == seat else -1]


def test_the_hand_limit_truncates_and_nobody_wins():
    table, seat = envs.env(reward="win", hand_limit=2), seat_env(reward="win", hand_limit=2)
    for seed in 1, 2:
        table.reset(seed=seed)
        seat.reset(seed=seed)
        assert play_table(table) == ([[]] * 4, [(False, True)] * 4)
        assert play_seat(seat) == ([], (False, True))
        assert len(table.game.history) == len(seat.game.history) == 2


def test_a_match_that_ends_at_the_limit_is_not_truncated():
    env = seat_env({"max_hands": 1}, hand_limit=1)
    env.reset(seed=1)
    assert play_seat(env)[1] == (True, False)


def test_hands_thrown_in_count_towards_the_limit():
    env = envs.env({"min_table_bid": 5}, hand_limit=3)
    env.reset(seed=1)
    assert play_table(env, lowest) == ([[]] * 4, [(False, True)] * 4)
    assert env.game.step == 3 * (1 + 4)


def test_what_the_seat_earns_before_it_moves_comes_with_its_first_step():
    env = seat_env()
    for _ in range(2):
        env.reset(seed=1, options={"state": last_trick()})
    assert env.game.scores == (70, -70)
    assert [env.step(action_of(easy, env))[1] for _ in range(2)] == [1.4, 0]


def test_an_episode_that_ends_before_the_seat_moves_has_one_step():
    env = seat_env(RuleSet(target=50))
    _, info = env.reset(options={"state": last_trick(RuleSet(target=50))})
    assert not info["action_mask"].any()
    assert env.step(0)[1:4] == (1.4, True, False)


@pytest.mark.parametrize("rules", TABLES)
def test_each_observation_is_of_the_seats_own_view(rules):
    table, seat = envs.env(rules, hand_limit=1), seat_env(rules, seat=1, hand_limit=1)
    table.reset(seed=1)
    while table.game.turn is not None:
        for number, agent in enumerate(table.agents):
            seen, view = table.observe(agent), spades.view(table.game, number)
            assert (seen["observation"] == envs.encode(view)).all()
            assert (seen["action_mask"] == envs.action_mask(view)).all()
        table.step(action_of(easy, table))
    observation, info = seat.reset(seed=1)
    while True:
        view = spades.view(seat.game, 1)
        assert (observation == envs.encode(view)).all()
        assert (info["action_mask"] == envs.action_mask(view)).all()
        assert (seat.action_masks() == envs.action_mask(view)).all()
        if view.turn is None:
            break
        observation, *_, info = seat.step(action_of(easy, seat))


@pytest.mark.parametrize("name", ["pagat", "whiz", "three-handed", "two-handed"])
def test_redealing_unseen_cards_changes_no_observation(name):
    rng, rules, redealt = Random(1), spades.PRESETS[name], 0
    table, seats = envs.env(rules), [seat_env(rules, seat=seat) for seat in range(rules.players)]

    def shown(state):
        table.reset(options={"state": state})
        observation, info = seats[state.turn].reset(options={"state": state})
        arrays = *table.last()[0].values(), observation, info["action_mask"]
        return [array.tobytes() for array in arrays]

    behind = spades.new_game(rules, scores=[0, 200, 0][: rules.teams], hands_played=3)
    state = spades.deal(behind, seed=1)
    while state.turn is not None:
        other = bots.sample_state(spades.view(state, state.turn), rng)
        assert shown(other) == shown(state)
        redealt += other.hands != state.hands
        state = spades.apply_move(state, spades.legal_moves(state)[:2][-1], seat=state.turn)
    assert redealt > 30


def test_only_the_seat_on_turn_acts_and_after_a_look_it_acts_again():
    env = envs.env()
    env.reset(options={"state": position(scores=[0, 100], hands_played=1)})
    assert spades.legal_moves(env.game, seat=2) == (spades.LOOK,)
    assert not env.observe("player_2")["action_mask"].any()
    hand = envs.layout()["hand"]
    assert env.last()[0]["observation"][hand].sum() == 0
    env.step(ACTIONS["look"])
    assert (env.agent_selection, env.last()[0]["observation"][hand].sum()) == ("player_0", 13)


@both
def test_a_seed_fixes_the_dealer_and_the_deals_of_later_episodes_too(make):
    def episodes(seed):
        env = make()
        for number in range(30):
            env.reset(seed=None if number else seed)
            yield env.game.dealer, env.game.hands

    first = list(episodes(1))
    assert first == list(episodes(1))
    assert len({*first, *episodes(2), *episodes(None), *episodes(None)}) == 4 * 30
    assert {dealer for dealer, _ in first} == {0, 1, 2, 3}


def test_a_seed_fixes_the_later_hands_and_the_bots_given_by_name():
    env, games = seat_env("kitchen-table", opponents="random", hand_limit=2), []
    for seed in 1, 2, 1:
        env.reset(seed=seed)
        play_seat(env)
        games.append(env.game)
    assert games[0] == games[2]
    assert games[0].history[1].deal != games[1].history[1].deal
    first_bids = [game.history[0].bids[seat] for game in games[:2] for seat in (1, 3)]
    assert len(set(first_bids)) > 2, "Each seat's bot has a seed of its own in each episode."


@both
def test_an_episode_starts_from_a_given_state(make):
    env, begun = make(), position(moves="3 3 3 3")
    env.reset(options={"state": begun, "other": 1})
    assert env.game == begun
    between_hands = finish_hand(begun)
    env.reset(options={"state": between_hands})
    assert (env.game.hand_number, env.game.scores) == (2, between_hands.scores)


@both
@pytest.mark.parametrize(
    ("state", "message"),
    [
        (spades.new_game(spades.PAGAT), "other rules"),
        (spades.resign(spades.new_game(), seat=0), "is over"),
        ({}, "a GameState, not a dict"),
    ],
)
def test_a_state_that_will_not_do_is_refused(make, state, message):
    env = make()
    env.reset()
    before = env.game
    with pytest.raises(SpadesError, match=message):
        env.reset(options={"state": state})
    with pytest.raises(SpadesError, match="options must be a dict"):
        env.reset(options=before)
    assert env.game is before


def test_the_bots_take_their_own_seats():
    asked = set()

    def bot(name):
        return lambda view: asked.add((name, view.seat)) or easy(view)

    env = seat_env(seat=np.int64(3), partner=bot("partner"), opponents=bot("other"), hand_limit=1)
    env.reset()
    play_seat(env)
    assert asked == {("other", 0), ("partner", 1), ("other", 2)}


def test_the_bots_are_medium_by_default():
    env, medium = envs.SeatEnv(hand_limit=1), bots.make("medium")
    env.reset(options={"state": position()})
    play_seat(env, medium)
    state = position()
    while state.turn is not None:
        state = spades.apply_move(state, medium(spades.view(state, state.turn)), seat=state.turn)
    assert env.game == state


def test_a_bots_illegal_move_is_not_blamed_on_the_agent():
    env = seat_env(opponents=lambda view: 99)
    env.reset(options={"state": position()})
    with pytest.raises(IllegalMoveError, match="A bid is a number"):
        env.step(ACTIONS["3"])


def test_an_illegal_action_at_the_table_raises_and_changes_nothing():
    env = envs.env()
    env.reset(options={"state": last_trick()})
    for card in "KS", "2C", "QH":
        env.step(ACTIONS[card])
    before = pickle.dumps(env)
    with pytest.raises(IllegalMoveError) as refusal:
        env.step(ACTIONS["AS"])
    assert refusal.value.reason == "wrong_phase"
    assert (pickle.dumps(env), env.last()[1]) == (before, -1.4)


def test_an_illegal_action_in_the_seat_warns_and_plays_at_random():
    env, bids = seat_env(), set()
    for seed in range(8):
        env.reset(seed=seed, options={"state": position()})
        with pytest.warns(UserWarning, match="illegal action"):
            _, _, terminated, _, info = env.step(ACTIONS["AS"])
        refusal = spades.check_move(position(), "AS", seat=0)
        assert (info["illegal"], terminated) == (refusal.to_dict(), False)
        bids.add(env.game.bids[0])
    assert len(bids) > 3
    assert "illegal" not in env.step(action_of(easy, env))[-1]


def test_an_illegal_action_in_the_seat_may_raise_instead():
    env = seat_env(illegal="raise")
    env.reset(options={"state": position()})
    with pytest.raises(IllegalMoveError):
        env.step(ACTIONS["AS"])
    assert env.game == position()


@both
@pytest.mark.parametrize("action", [-1, 70, 55.0, True, None, "3", np.array([55, 56])], ids=repr)
def test_an_action_outside_the_space_always_raises(make, action):
    env = make()
    env.reset(options={"state": position()})
    with pytest.raises(IllegalMoveError, match="An action is a whole number from 0 to 69"):
        env.step(action)
    env.step(np.array(55))
    assert env.game.bids[0] == 3


@pytest.mark.parametrize(("make", "play"), [(envs.env, play_table), (seat_env, play_seat)])
def test_a_step_needs_an_episode(make, play):
    env = make(hand_limit=1)
    for _ in range(2):
        with pytest.raises(SpadesError, match="call reset"):
            env.step(0)
        env.reset()
        play(env)


@pytest.mark.parametrize("method", ["agent_iter", "last"])
def test_a_forgotten_reset_is_named(method):
    with pytest.raises(SpadesError, match="call reset"):
        getattr(envs.env(), method)()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"reward": "score"}, "'points' or 'win' for reward, not 'score'"),
        ({"hand_limit": 0}, "hand_limit must be a whole number of at least 1, not 0"),
        ({"hand_limit": None}, "hand_limit"),
        ({"illegal": "ignore"}, "'warn' or 'raise' for illegal"),
        ({"seat": 4}, "A seat is a number from 0 to 3"),
        ({"seat": -1}, "A seat is a number from 0 to 3"),
        ({"opponents": "expert"}, "A level is one of"),
        ({"partner": 3}, "A level is one of"),
        ({"rules": "solo", "partner": "medium"}, "no partners"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(keywords, message):
    with pytest.raises(SpadesError, match=message):
        gymnasium.make("spades.envs:Spades-v0", **keywords)


@pytest.mark.parametrize(("make", "next_seat"), [(envs.env, 1), (seat_env, 0)])
def test_rendering_shows_a_views_text(make, next_seat, capsys):
    for mode in "ansi", "human":
        env = make(render_mode=mode)
        env.reset(options={"state": position()})
        env.step(ACTIONS["3"])
        first, second = spades.view(position(), 0), spades.view(env.game, next_seat)
        assert capsys.readouterr().out == ("" if mode == "ansi" else f"{first}\n\n{second}\n\n")
        assert env.render() == (str(second) if mode == "ansi" else None)


@pytest.mark.parametrize("kind", [envs.TableEnv, envs.SeatEnv])
@pytest.mark.parametrize("mode", ["rgb_array", None])
def test_another_render_mode_is_refused_only_by_render(kind, mode):
    env = kind(render_mode=mode)
    env.reset()
    with pytest.raises(SpadesError, match="'ansi' or 'human' for render_mode"):
        env.render()


@pytest.mark.parametrize(("make", "play"), [(envs.env, play_table), (seat_env, play_seat)])
def test_a_pickled_environment_carries_on_alike(make, play):
    env = make("solo", hand_limit=2, **({"opponents": "random"} if make is seat_env else {}))
    env.reset(seed=1)
    for _ in range(5):
        env.step(action_of(easy, env))
    twin = pickle.loads(pickle.dumps(env))
    assert play(twin) == play(env)
    assert twin.game == env.game
    twin.reset()
    env.reset()
    assert twin.game == env.game
