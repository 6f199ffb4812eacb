"""The `xboat` command: everything that the person who runs the bot deals with."""
