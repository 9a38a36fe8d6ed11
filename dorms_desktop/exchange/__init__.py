"""Stat blocks, spreadsheets and JSON, in and out."""
