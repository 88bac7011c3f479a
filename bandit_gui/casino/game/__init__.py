"""A game between a person and some strategies, and its debrief."""
