from bandit_gui.strategies.situation import Payouts

__all__ = ["Payouts"]
