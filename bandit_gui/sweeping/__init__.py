"""Trying one setting at many values: what the sweeps of a casino and of a gridworld share."""
