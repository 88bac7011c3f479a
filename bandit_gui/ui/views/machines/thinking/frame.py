"""The heights and angles of a thought's picture. Those of two thoughts blend, which is all the animation."""

import math
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.advice import Voice
from bandit_gui.core.arrays import Array
from bandit_gui.engine.thinking import SHARES, Spin, Thought
from bandit_gui.strategies.roles import Role
from bandit_gui.ui.views.machines.bars import bar_scale
from bandit_gui.ui.widgets.painting import tick_step

_BULK = np.abs(SHARES - 0.5) < 0.43  # of a belief, which must be in sight; a long tail runs off the picture
_SMOOTHING = np.array([1, 3, 5, 6, 5, 3, 1]) / 24


class Frame(NamedTuple):
    """Heights are in the units shown, as on the machines' cards: a slower trip is a taller bar."""

    scale: Array  # the lowest and highest heights in sight, and the one from which the bars rise
    bars: Array  # NaN for a machine without one
    tops: Array  # with its bonus, or of its guess
    margins: Array
    truth: Array
    curves: Array  # (machines, quantiles)
    widths: Array  # of the curves there, from 0 to 1
    slices: Array  # of the wheel
    needle: Array  # in turns

    def towards(self, goal: "Frame", share: float) -> "Frame":
        """What is new grows out of the floor."""
        if share >= 1 or self.bars.shape != goal.bars.shape:
            return goal
        floor = self.scale[2]
        return Frame(
            *(
                (1 - share) * np.where(np.isnan(old), floor, old) + share * new
                for old, new in zip(self, goal, strict=True)
            )
        )


def frame_of(thought: Thought, voice: Voice, truth: Array | None = None) -> Frame:
    count, voice = len(thought.n), voice.for_scores(thought)
    nothing = np.full(count, np.nan)

    def height(values: Array | None) -> Array:
        return nothing if values is None else voice.shown(values)

    plain = thought.estimates if thought.in_payouts else thought.scores if thought.beliefs is None else None
    bars, true_means = height(plain), height(truth if thought.in_payouts else None)
    tops = height(thought.scores) if thought.has_bonus or thought.beliefs is not None else bars
    margin = thought.step(Role.SPREAD) if thought.step(Role.IN_RACE) is not None else None
    margins = np.zeros(count) if margin is None else voice.shown(margin, Role.SPREAD)
    if thought.beliefs is None:
        curves, widths = bars[:, None].repeat(len(SHARES), axis=1), np.zeros((count, len(SHARES)))
    else:
        curves, widths = height(thought.beliefs), _widths(thought.beliefs)
    heights = [bars - margins, bars + margins, tops, true_means, curves[:, _BULK].ravel()]
    if np.isnan(tops).all():  # true means alone are drawn in proportion
        heights.append(np.zeros(1))
    scale = _scale(heights)
    reach = scale[1] - scale[0]
    curves = curves.clip(scale[0] - 9 * reach, scale[1] + 9 * reach)
    bars, tops = bars.clip(*scale[:2]), tops.clip(*scale[:2])  # a score can be infinite
    slices = thought.spin.slices if thought.spin else np.zeros((2, count))
    needle = needle_of(thought.spin, thought.choice) if thought.spin else 0.0
    return Frame(scale, bars, tops, margins, true_means, curves, widths, slices, np.array(needle))


def needle_of(spin: Spin, choice: int) -> float:
    slices, landed = spin.slices.ravel(), choice + (0 if spin.explores else spin.slices.shape[1])
    return float(slices[:landed].sum() + slices[landed] * (0.15 + 0.7 * spin.within))


def _scale(heights: list[Array]) -> Array:
    """With round ends, so that it holds still while the bars move. Bars rise from 0 where that suits."""
    values = np.concatenate(heights)
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    if high - low <= 1e-12 * max(abs(low), abs(high), 1e-280):
        low, high = sorted((0.0, low or 1.0))
    low, high, base = bar_scale(low, high, 4)
    step = tick_step(high - low)
    low, high = math.floor(low / step) * step, math.ceil(high / step) * step
    return np.array([low, high, low if base > 0 else high if base < 0 else 0.0])


def _widths(beliefs: Array) -> Array:
    """A curve is widest where its quantiles crowd. The surer of two is wider, by the root, so both show."""
    gaps = np.gradient(beliefs, axis=1) / np.gradient(SHARES)
    logs = np.log(np.maximum(gaps, 1e-9 * gaps.max()))
    padded = np.pad(logs, ((0, 0), (3, 3)), "reflect", reflect_type="odd")
    density = np.exp(-np.lib.stride_tricks.sliding_window_view(padded, 7, axis=1) @ _SMOOTHING)
    peaks = density.max(axis=1, keepdims=True)
    return density / peaks * np.maximum(np.sqrt(peaks / peaks.max()), 0.3)
