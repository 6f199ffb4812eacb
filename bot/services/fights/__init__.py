"""Fights: turns on the flow engine, attacks, and wounds."""
