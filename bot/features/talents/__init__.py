"""Talents: written once by the GM, granted to many, and known to as few as the GM likes."""
