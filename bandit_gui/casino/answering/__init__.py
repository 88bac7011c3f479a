"""What a table of payouts shows: which machine is best, what to do next, and whether a bandit would pay."""
