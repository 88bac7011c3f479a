"""`bandit-gui self-test`: drives the real window, one module for each tab."""
