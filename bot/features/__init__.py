"""The bot's features, each in a folder of its own."""
