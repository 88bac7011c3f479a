"""A stand-in for `turn.draws` that gives a run the same numbers in a batch of any size."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

_MOST_CALLS = 100  # a rule that draws until a number differs would never end
# The methods that draw each number by itself, and how many parameters each takes before `size`.
_PARAMETERS = {
    **dict.fromkeys(["random", "standard_normal", "standard_exponential"], 0),
    **dict.fromkeys(["exponential", "poisson", "standard_gamma", "standard_t"], 1),
    **dict.fromkeys(["beta", "binomial", "gamma", "gumbel", "integers", "lognormal", "normal", "uniform"], 2),
}


class EvenDraws:
    """Each number depends on the seed and its own parameters, and not on its place. Other methods raise."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._sizes: list[int] = []

    def were_few(self, runs: int) -> bool:
        """Whether some draw may have been too small to give each run a number."""
        return 0 < len(self._sizes) < runs and min(self._sizes) < runs

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method not in _PARAMETERS or len(self._sizes) > _MOST_CALLS:
            self._sizes.append(0)
            raise AttributeError(method)
        return partial(self._draw, method)

    def _draw(self, method: str, *given: Any, **named: Any) -> Any:
        real = np.asarray(getattr(np.random.default_rng(0), method)(*given, **named))
        self._sizes.append(real.size)
        given = given[: _PARAMETERS[method]]
        named.pop("size", None)
        one = partial(_number, self._seed, method, tuple(named))
        values = np.vectorize(one, [real.dtype])(*given, *named.values()) if given or named else one()
        return np.full(real.shape, values, real.dtype)[()]


@lru_cache(maxsize=256)
def _number(seed: int, method: str, names: tuple[str, ...], *values: Any) -> Any:
    """The last of the `values` are given by these `names`."""
    first = len(values) - len(names)
    named = dict(zip(names, values[first:], strict=True))
    return getattr(np.random.default_rng(seed), method)(*values[:first], **named)
