"""Users' tables: `source` finds the cells, `table` the data among them, and `reading` what it means."""
