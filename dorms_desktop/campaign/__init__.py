"""An open campaign: execute, undo, redo."""
