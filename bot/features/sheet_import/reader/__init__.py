"""Reading a character from however it was written down, by what its parts are rather than by template."""
