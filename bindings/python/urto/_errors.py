"""The exceptions. Each is also the built-in one that a caller would expect."""


class Error(Exception):
    """A call failed, and changed nothing."""


class InvalidArgumentError(Error, ValueError):
    """An invalid value, such as a negative size or a pose that is not finite."""


class TooLargeError(Error, ValueError):
    """A size or count exceeds a documented limit."""


class StaleIdError(Error, LookupError):
    """The id's body was removed, or never existed."""


class BadDataError(Error, ValueError):
    """A file or buffer that is corrupt or not of the expected format."""


class UnsupportedError(Error, ValueError):
    """Well formed, but of a kind or version that urto does not read."""


class FileError(Error, OSError):
    """A file could not be read or written."""
