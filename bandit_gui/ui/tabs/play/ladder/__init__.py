"""The ladder of levels on screen."""
