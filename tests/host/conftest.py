import pytest

from bot.host.folder import DataFolder
from bot.store.schema import migrate
from tests.host.databases import add_revision_to, run


@pytest.fixture
def folder(tmp_path):
    """A data folder, oddly named, whose database holds one campaign and 300 rolls."""
    folder = DataFolder(tmp_path / "100% odd? #1")
    folder.prepare()
    migrate(folder.database)
    run(folder.database, "INSERT INTO campaigns (id, guild_id, last_flow, data) VALUES (1, 1, 0, '{}')")
    run(folder.database, "INSERT INTO places (channel_id, campaign_id) VALUES (7, 1)")
    run(
        folder.database,
        """WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 300)
        INSERT INTO rolls (campaign_id, number, at, kind, visibility, subject, data)
        SELECT 1, i, 0, 'check', 'table', 'Stealth', json_object('note', 'roll ' || i) FROM n""",
    )
    return folder


@pytest.fixture
def add_revision(tmp_path, monkeypatch):
    """Makes this process a later version of Xboat, with one more migration."""

    def add(*statements):
        add_revision_to(tmp_path, *statements)
        monkeypatch.setattr("bot.store.schema.files", lambda package: tmp_path / package.replace(".", "/"))

    return add
