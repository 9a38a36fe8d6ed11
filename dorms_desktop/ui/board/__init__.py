"""The range board: where things go, how they are painted, and the GM's view of it."""
