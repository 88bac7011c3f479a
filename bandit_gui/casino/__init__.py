"""Slot machines, experiments on them, and the simulator."""
