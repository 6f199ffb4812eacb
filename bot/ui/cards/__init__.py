"""Cards that many features share. Nothing here imports discord or sees a stored record."""
