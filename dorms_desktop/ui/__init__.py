"""The window: item models, then a package per screen."""
