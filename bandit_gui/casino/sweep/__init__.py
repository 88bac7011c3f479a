"""Sweeps: one setting tried at many values, with the same luck for each."""
