"""Qt item models over the open campaign."""
