"""What a table's rows say about its machines' true means, and runs that carry that doubt."""
