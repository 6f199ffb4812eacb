"""The code that every feature is built on."""
