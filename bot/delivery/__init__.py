"""What the bot sends unprompted: the outbox and the scheduler."""
