"""Slash commands, buttons, forms and autocomplete: read the input, call one service, send one card."""
