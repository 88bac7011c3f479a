"""Users' tables: `source` finds the cells, `body` the data among them, and `reading` what it means."""
