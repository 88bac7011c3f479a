"""The right-hand side of a step: one exhibit for each kind of activity."""
