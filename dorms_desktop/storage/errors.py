"""What can go wrong with a campaign file, in words for the GM."""

from dorms_desktop.errors import DormsError


class StorageError(DormsError):
    """The file could not be read or written. Nothing in it has changed."""
