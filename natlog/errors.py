"""Errors that a user can cause and fix. Each message is one line that names the cause and the fix."""


class NatlogError(Exception):
    """Base of every error that natlog raises on purpose."""


class InputError(NatlogError, ValueError):
    """A text, file or option cannot be used as given."""


class ModelError(NatlogError):
    """A model is missing, damaged or from a newer version."""


class ResourceError(NatlogError):
    """The parser or an optional package is not available."""
