"""The one exception that means "the input is at fault, not the program"."""

OUT_OF_MEMORY = "The computer ran out of memory. Use fewer runs, or close other programs."


class InputError(ValueError):
    """Bad input. The message is a plain sentence for the user that names the cause."""
