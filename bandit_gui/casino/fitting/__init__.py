"""Which strategy does a person play like? Start at `fit.fit_person`."""
