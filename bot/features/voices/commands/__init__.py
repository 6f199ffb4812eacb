"""The commands for posts, and the code that sends, edits and deletes their messages."""
