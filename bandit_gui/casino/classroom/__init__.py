"""A challenge that a whole class plays with the same luck, and how the class did."""
