"""The one error that users are meant to see."""


class InputError(ValueError):
    """Something given to us cannot be used. The message says what, where, and the cure."""
