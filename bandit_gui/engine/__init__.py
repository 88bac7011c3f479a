"""Runs strategies: keeps what they have seen, and holds every trick that makes them quick."""
