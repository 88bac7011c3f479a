"""Each rule's likelihood and its likeliest settings. This imports scipy, so import it only to fit."""
