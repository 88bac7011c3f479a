"""The pictures that only lessons draw, for their exhibits and for their tasks."""
