"""Import, paste and export."""
