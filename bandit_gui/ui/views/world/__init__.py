"""A gridworld on screen: its board, its panel and its results."""
