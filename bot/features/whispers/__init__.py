"""A GM's private reply to a hidden roll or a power."""
