"""Checks a strategy: that it keeps the contract, and that it is the rule that it is meant to be."""
