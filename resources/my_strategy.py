"""A strategy of your own for Bandit Playground.

Change it and save it: the app reads it again by itself. What you print appears there too.
"""

import numpy as np


class MyStrategy:
    """Mostly pulls the machine that has paid best so far, and now and then tries any."""

    def __init__(self, machines, rounds, rng):
        # Called at the start of every run. The machines are numbered from 0 to machines - 1.
        self.machines = machines
        self.rng = rng  # your dice: rng.random(), rng.integers(n), rng.normal(), rng.beta(a, b)
        self.pulls = np.zeros(machines)  # how often each machine has been pulled
        self.totals = np.zeros(machines)  # what each has paid in all

    def choose(self):
        # Called once in every round. Return the number of the machine to pull.
        for machine in range(self.machines):
            if self.pulls[machine] == 0:
                return machine  # try each one once

        if self.rng.random() < 0.1:  # Try another number here. Should it shrink as the rounds go by?
            return self.rng.integers(self.machines)  # explore

        averages = self.totals / self.pulls
        return np.argmax(averages)  # exploit

    def update(self, machine, payout):
        # Called when a pull has paid. Go by `machine`: in Play it may be a person's pull, and not yours.
        self.pulls[machine] += 1
        self.totals[machine] += payout
