"""The range board and its tokens."""
