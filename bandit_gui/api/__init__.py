"""What `import bandit_gui as bg` offers, and the command line is built on. `names.py` lists it."""
