"""The line between a problem to explain and a bug to report."""


class DormsError(Exception):
    """Bad input or a fault of the environment. The message is one plain sentence for the GM."""
