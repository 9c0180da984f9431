"""The errors that a user can act on. Commands print them without a traceback."""


class NewsloomError(Exception):
    """Something that the user can put right; the message says what."""


class InputError(NewsloomError):
    """A file or name that cannot be used. The message names it, and the cause."""
