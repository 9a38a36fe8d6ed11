"""The dice dialog."""
