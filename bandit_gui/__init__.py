"""Bandit Playground: learn exploration versus exploitation.

    import bandit_gui as bg
    print(bg.compare([bg.Bernoulli(p=0.3), bg.Bernoulli(p=0.5)], [bg.UCB(), bg.Thompson()]))

The manual's page on Python (docs/python.md) has the rest.
"""

from typing import TYPE_CHECKING

__version__ = "2.0.0"
APP_NAME = "Bandit Playground"

if TYPE_CHECKING:
    from bandit_gui.api.names import *  # noqa: F403
else:  # loaded on first use, since the window and the command line start from here too

    def __getattr__(name):
        if name[:1] != "_" or name == "__all__":
            from bandit_gui.api import names

            if name == "__all__" or name in names.__all__:
                return getattr(names, name)
        raise AttributeError(f"module 'bandit_gui' has no attribute '{name}'")

    def __dir__():
        return [*__getattr__("__all__"), "__version__"]
