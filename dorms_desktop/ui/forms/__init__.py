"""Forms that store a record while it is typed into."""
