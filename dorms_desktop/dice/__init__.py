"""Dice notation, rollers and exact odds."""
