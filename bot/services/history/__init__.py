"""Every change to a character, and taking one back."""
