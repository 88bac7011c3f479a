"""Undo, saving and recovery, and what a tab offers the window."""
