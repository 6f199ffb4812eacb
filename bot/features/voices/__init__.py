"""Speaking in character with /say, and what can be done to a post afterwards."""
