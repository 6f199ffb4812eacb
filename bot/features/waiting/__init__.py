"""Who owes what across a campaign, answering it, and being away."""
