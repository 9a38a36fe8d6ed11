"""Getting into a campaign and keeping it safe: welcome, new, open, backups, file trouble."""
