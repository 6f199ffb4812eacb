"""Fights: turns, attacks and wounds."""
