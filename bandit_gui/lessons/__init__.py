"""The lessons without their window: what they are made of, and the facts that they tell."""
