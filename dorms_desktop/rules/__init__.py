"""The game: frozen records, the figures worked out from them, and commands that change them."""
