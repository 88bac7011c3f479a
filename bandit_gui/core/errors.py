"""The one exception that means "the input is at fault, not the program"."""


class InputError(ValueError):
    """Bad input. The message is a plain sentence for the user that names the cause."""
