"""The projector view after the game."""
