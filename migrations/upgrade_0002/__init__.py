"""Converts what schema 0001 stored, which is also what version 1 of the campaign file holds.

It works on JSON's own types and imports nothing from `bot` or `rules`, so it keeps working when those change. A key
that it does not know is passed through, so that validation can name it. Both formats leave defaults out.
"""
