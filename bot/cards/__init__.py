"""A result in, a message out."""
