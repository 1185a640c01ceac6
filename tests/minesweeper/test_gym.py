import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from minesweeper import noguess
from minesweeper.gym import MinesweeperVectorEnv

NAME = "minesweeper.gym:Minesweeper-v0"
REWARDS = {"reward_progress": 2, "reward_win": 30, "reward_loss": -40, "reward_wasted": -5}


@pytest.mark.parametrize("render_mode", [None, "ansi", "rgb_array"])
@pytest.mark.parametrize("first_click", ["any", "safe", "opening"])
def test_check_env(render_mode, first_click):
    env = gymnasium.make(
        NAME, rows=5, cols=8, mines=9, first_click=first_click, render_mode=render_mode
    )
    check_env(env.unwrapped)


def test_check_env_with_one_hot_and_no_guess():
    check_env(gymnasium.make(NAME, observation="one_hot", no_guess=True).unwrapped)


def test_rewards_and_info_on_a_known_layout():
    env = gymnasium.make(NAME, rows=1, cols=3, mines=1, render_mode="ansi", **REWARDS)
    env.reset(options={"layout": [[False, True, False]]})
    assert [env.step(0)[1:4] for _ in range(2)] == [(2, False, False), (-5, False, False)]
    assert (env.render(), env.get_wrapper_attr("action_masks")().tolist()) == ("1--", [0, 1, 1])
    view, reward, terminated, _, info = env.step(2)
    assert (view.tolist(), reward, terminated, info["is_success"]) == ([[1, -1, 1]], 30, True, True)
    env.reset(options={"layout": [[False, True, False]]})
    assert env.step(1)[1:3] == (-40, True)


def rollout(envs, seed, steps=60):
    rng = np.random.default_rng(0)
    envs.reset(seed=seed)
    return [envs.step(rng.integers(12, size=envs.num_envs)) for _ in range(steps)]


@pytest.mark.parametrize("limit", [None, 4])
def test_the_vector_env_steps_like_single_ones(limit):
    options = {"rows": 3, "cols": 4, "mines": 2, "max_episode_steps": limit, **REWARDS}
    envs, rng = gymnasium.make_vec(NAME, num_envs=12, **options), np.random.default_rng(0)
    assert isinstance(envs, MinesweeperVectorEnv)
    singles, stage = [gymnasium.make(NAME, **options) for _ in range(12)], ["fresh"] * 12
    envs.reset(seed=1)
    seen = set()
    for _ in range(80):
        actions = rng.integers(12, size=12) * (np.arange(12) > 0)  # the first game goes nowhere
        views, rewards, terminated, truncated, info = envs.step(actions)
        assert views in envs.observation_space
        assert not (views[~terminated] == 9).any()
        for n, env in enumerate(singles):
            got = views[n].tolist(), rewards[n], terminated[n], truncated[n], info["is_success"][n]
            if stage[n] == "ended":
                assert got == ([[-1] * 4] * 3, 0, False, False, False)
                stage[n] = "fresh"
                continue
            if stage[n] == "fresh":
                env.reset(options={"layout": envs._batch.mines[n]})
            view, *outcome, single_info = env.step(actions[n])
            assert got == (view.tolist(), *outcome, single_info["is_success"])
            assert np.array_equal(info["action_mask"][n], single_info["action_mask"])
            stage[n] = "ended" if terminated[n] or truncated[n] else "playing"
            seen |= {rewards[n], "truncated" * bool(truncated[n])}
    assert seen >= {*REWARDS.values(), "truncated"}


def test_seeded_runs_repeat_and_keep_their_arrays():
    envs = gymnasium.make_vec(NAME, num_envs=8, rows=3, cols=4, mines=2)
    first, again, other = (
        np.array([step[0] for step in rollout(envs, seed)]) for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again) and not np.array_equal(first, other)
    assert not np.array_equal(first[0], first[-1])


def test_standard_wrappers():
    size = {"rows": 3, "cols": 4, "mines": 2}
    native = gymnasium.make_vec(NAME, num_envs=4, render_mode="rgb_array", **size)
    native = wrappers.vector.FlattenObservation(wrappers.vector.RecordEpisodeStatistics(native))
    stack = [wrappers.RecordEpisodeStatistics, wrappers.FlattenObservation]
    synced = gymnasium.make_vec(NAME, 4, "sync", wrappers=stack, **size)
    for envs in (native, synced):
        steps = rollout(envs, 0)
        assert steps[0][0].shape == (4, 12)
        assert any("episode" in step[4] for step in steps)
    assert [frame.shape for frame in native.render()] == [(48, 64, 3)] * 4
    assert len(wrappers.vector.DictInfoToList(native).reset()[1]) == 4


@pytest.mark.parametrize(
    ("action", "error"), [(81, ValueError), (-1, IndexError), (1.0, TypeError)]
)
def test_an_action_off_the_board_is_an_error(action, error):
    env, envs = gymnasium.make(NAME).unwrapped, gymnasium.make_vec(NAME, num_envs=2)
    with pytest.raises(error, match="action"):
        env.step(action)
    with pytest.raises(error, match="action"):
        envs.step([0, action])


SMALL = {"rows": 3, "cols": 5, "mines": 2}


def both(mode="NextStep", games=5, **options):
    """Ours, and Gymnasium's own vector environment over single ones."""
    ours = gymnasium.make_vec(NAME, games, autoreset_mode=mode, **options)
    return ours, gymnasium.make_vec(NAME, games, "sync", {"autoreset_mode": mode}, **options)


def agree(pair, method, *arguments, **options):
    ours, theirs = (getattr(envs, method)(*arguments, **copy.deepcopy(options)) for envs in pair)
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)
    return ours


def reset_some(pair, games, seed=None):
    """Gymnasium leaves the other games' masks empty, and we fill them in."""
    (ours, info), (theirs, _) = (e.reset(seed=seed, options={"reset_mask": games}) for e in pair)
    assert np.array_equal(ours, theirs)
    assert np.array_equal(info["action_mask"], pair[1].call("action_masks"))


def play_both(pair, steps):
    """Random moves, with every array, type and key compared. Returns the episodes that ended."""
    rng, episodes = np.random.default_rng(0), 0
    for _ in range(steps):
        actions = rng.integers(pair[0].single_action_space.n, size=pair[0].num_envs)
        _, _, terminated, truncated, info = agree(pair, "step", actions)
        agree(pair, "call", "action_masks")
        assert info["action_mask"].any(axis=1).all()
        episodes += (ended := terminated | truncated).sum()
        if pair[0].metadata["autoreset_mode"] is AutoresetMode.DISABLED and ended.any():
            reset_some(pair, ended)
    return episodes


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options",
    [
        {"max_episode_steps": -1},
        {"first_click": "any", "max_episode_steps": 3},
        {"first_click": "opening", "observation": "one_hot"},
        {"mines": 0},
        {"no_guess": True},
    ],
    ids=str,
)
def test_a_list_of_seeds_plays_exactly_as_gymnasiums_vector_env(mode, options):
    pair = both(mode, **SMALL | REWARDS | options)
    agree(pair, "reset", seed=[7, 3, 7, 2**70, 0])
    assert play_both(pair, 20) > 5
    agree(pair, "reset")
    reset_some(pair, np.arange(5) < 2, seed=[None, 1, 2, None, 4])
    assert agree(pair, "get_attr", "np_random_seed") == (7, 1, 7, 2**70, 0)
    play_both(pair, 5)


def test_one_seed_undoes_a_list_of_seeds():
    used, fresh = (gymnasium.make_vec(NAME, 3, **SMALL) for _ in range(2))
    used.reset(seed=np.arange(3))
    assert data_equivalence(rollout(used, np.int64(4), 9), rollout(fresh, 4, 9))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_layout_for_all_games_or_for_each_lasts_one_episode(mode):
    pair, layouts = both(mode, **SMALL), np.random.default_rng(1).random((5, 3, 5)) < 0.3
    layouts[3], layouts[4] = False, True
    for layout in layouts:
        agree(pair, "reset", seed=[1, 2, 3, 4, 5], options={"layout": layout})
        assert play_both(pair, 12) > 0
    ours, theirs = pair
    agree(pair, "reset", seed=[1, 2, 3, 4, 5])
    ours.reset(options={"layout": layouts, "reset_mask": np.arange(5) != 1})
    for game in (0, 2, 3, 4):
        theirs.reset(options={"layout": layouts[game], "reset_mask": np.arange(5) == game})
    assert play_both(pair, 12) > 5


def test_after_a_loss_any_action_is_allowed_and_ignored():
    pair = both(games=2, rows=1, cols=3, mines=1)
    agree(pair, "reset", options={"layout": [[0, 1, 0]]})
    assert agree(pair, "step", np.array([1, 0]))[4]["action_mask"].tolist() == [
        [1, 1, 1],
        [0, 1, 1],
    ]
    assert agree(pair, "step", np.array([-1, 2]))[1].tolist() == [0, 1]


def test_with_autoreset_disabled_an_ended_game_must_be_reset():
    envs = gymnasium.make_vec(NAME, 2, autoreset_mode="Disabled", rows=1, cols=3, mines=1)
    envs.reset(options={"layout": [[0, 1, 0]]})
    envs.step([0, 1])
    with pytest.raises(gymnasium.error.ResetNeeded, match="game 1"):
        envs.step([2, 2])
    assert MinesweeperVectorEnv().metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP


@pytest.mark.parametrize("render_mode", [None, "ansi"])
def test_call_answers_for_each_game(render_mode):
    pair = both(render_mode=render_mode, **SMALL)
    agree(pair, "reset", seed=[*range(5)])
    agree(pair, "step", np.arange(5))
    for name in ("render", "render_mode", "action_space", "observation_space"):
        agree(pair, "call", name)
    with pytest.raises(AttributeError, match="'fly'"):
        pair[0].call("fly")


def test_one_hot_has_a_plane_for_each_code_of_the_view():
    plain, hot = (gymnasium.make_vec(NAME, 9, observation=kind) for kind in ("view", "one_hot"))
    views, planes = (np.array([step[0] for step in rollout(envs, 0, 9)]) for envs in (plain, hot))
    assert planes[-1] in hot.observation_space
    assert np.array_equal(np.moveaxis(planes, 2, -1), np.eye(11)[views + 1])
    assert {-1, 0, 1, 9} <= set(views.flat)


@pytest.mark.parametrize("no_guess", [True, False])
def test_no_guess_boards_are_cleared_by_logic_from_the_agents_first_click(no_guess):
    envs = gymnasium.make_vec(NAME, 12, rows=5, cols=6, mines=7, no_guess=no_guess)
    envs.reset(seed=0)
    envs.step(actions := np.arange(12) * 2)
    layouts = envs._batch.mines
    assert len({layout.tobytes() for layout in layouts}) == 12
    assert set(layouts.sum(axis=(1, 2))) == {7}
    assert all(map(noguess.solvable, layouts, (divmod(n, 6) for n in actions))) == no_guess


def test_a_copy_plays_on_like_the_original():
    envs = gymnasium.make_vec(NAME, 5, **SMALL)
    envs.reset(seed=[1, 2, None, 4, 5])
    envs.step(np.arange(5))
    assert play_both((envs, pickle.loads(pickle.dumps(envs))), 12) > 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"observation": "onehot"}, "'one_hot'"),
        ({"no_guess": "false"}, "True or False"),
        ({"no_guess": True, "mines": 75}, "no_guess.*0 to 72"),
        ({"autoreset_mode": "same"}, "'SameStep'"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        gymnasium.make_vec(NAME, 2, **arguments)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seed": [1, 2]}, "list of 5"),
        ({"seed": [1, 2, 3, 4, 0.5]}, "seed must be an integer"),
        ({"seed": [1, 2, 3, 4, -1]}, "-1"),
        ({"options": {"layout": np.zeros((5, 3))}}, r"shape \(3, 5\)"),
        ({"options": {"layout": np.zeros((2, 3, 5))}}, "each of 5 games"),
        ({"options": {"layout": np.full((5, 3, 5), 2)}}, "only True"),
        ({"options": {"reset_mask": [True, False]}}, "each of 5 games"),
        ({"options": {"mask": True}}, "only options"),
    ],
)
def test_a_bad_reset_is_named_and_changes_nothing(arguments, words):
    pair = both(**SMALL)
    agree(pair, "reset", seed=[*range(5)])
    agree(pair, "step", np.arange(5))
    with pytest.raises((ValueError, TypeError, gymnasium.error.Error), match=words):
        pair[0].reset(**{"seed": [9] * 5} | arguments)
    play_both(pair, 8)
