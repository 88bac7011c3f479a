"""A sweep on screen, of machines or of a gridworld."""
