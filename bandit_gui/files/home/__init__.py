"""The app's own data folder: games, unsaved work, and what one launch hands to another."""
