"""Freezes the app, and wraps it in each system's installer."""
