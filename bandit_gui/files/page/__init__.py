"""A challenge as one web page."""
