"""What history records of an erasure."""

from bot.core.history import Event


class PlayerErased(Event, kind="player-erased", says="Their player had their data erased", undoable=False):
    pass
