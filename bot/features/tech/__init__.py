"""Tech levels of worlds, fields and single technologies."""
