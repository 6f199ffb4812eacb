"""/help: the next step from where the asker stands, and the pages that other features register."""
