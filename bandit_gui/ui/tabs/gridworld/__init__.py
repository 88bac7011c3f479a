"""The Gridworld tab."""
