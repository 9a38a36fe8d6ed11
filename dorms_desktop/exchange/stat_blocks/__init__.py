"""Finds stat blocks in the text of an adventure."""
