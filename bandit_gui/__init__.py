"""Bandit Playground: learn exploration versus exploitation."""

__version__ = "1.0.0"
APP_NAME = "Bandit Playground"
