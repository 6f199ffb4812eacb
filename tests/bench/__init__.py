"""The benchmark: the real `xboat` process over the loopback Discord, beside a bare discord.py bot."""
