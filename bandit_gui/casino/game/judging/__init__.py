"""Judging play by what the player could know at the time."""
