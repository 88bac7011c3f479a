"""How each kind of learner walks and learns. Their settings are in `gridworld/learners.py`."""
