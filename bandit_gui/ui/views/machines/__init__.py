"""The machines of a game, in their scene."""
