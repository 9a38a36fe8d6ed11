"""The table screen: initiative, the action panel and the log, around the board."""
