"""What the projector shows after the game. Each finding has a kind, so tests need no wording."""
