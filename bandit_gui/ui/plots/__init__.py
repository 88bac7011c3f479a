"""Draws and exports a `Chart`."""
