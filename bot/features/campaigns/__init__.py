"""Starting a campaign, its settings, where it is played and who runs it."""
