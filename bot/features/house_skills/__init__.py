"""A campaign's own skills and specialities, and its changes to the listed ones."""
