"""Page layouts for printer and PDF."""
