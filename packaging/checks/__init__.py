"""Installs, runs, upgrades and removes what the build made."""
