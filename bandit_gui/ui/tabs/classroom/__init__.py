"""The Class tab: setting a challenge, and seeing how the class did."""
