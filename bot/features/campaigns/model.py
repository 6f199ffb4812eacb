"""What history records of a campaign's setup. None is undone, since each rests on what Discord said at the time."""

from bot.core.history import Event


class GmAppointed(Event, kind="gm-appointed", says="Appointed a GM", undoable=False):
    pass


class SettingsChanged(Event, kind="settings-changed", says="Changed the settings", undoable=False):
    pass
