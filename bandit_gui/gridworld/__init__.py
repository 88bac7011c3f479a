"""The gridworld: worlds, their exact solution, and learners that explore them by the casino's strategies."""
