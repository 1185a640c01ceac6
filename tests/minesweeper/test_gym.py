import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env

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
