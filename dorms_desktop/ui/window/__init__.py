"""The main window: its header, pages and menus."""
