"""Strategies, each written once over a batch of runs. Arrays are (machines, runs)."""
