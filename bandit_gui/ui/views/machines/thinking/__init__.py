"""A strategy's decision, drawn on the machines, with its working a click away."""
