"""The Discord side of a post: the commands, the messages, and getting them there."""
