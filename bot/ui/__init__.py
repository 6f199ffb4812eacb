"""Everything between Discord and the core: routing, replies, cards as messages, and the outbox's sender."""
