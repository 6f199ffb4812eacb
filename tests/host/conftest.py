import shutil

import pytest

from bot.host.folder import DataFolder
from bot.store.schema import migrate
from tests.host.databases import add_revision_to, create_at_first_schema


@pytest.fixture(scope="session")
def filled_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("filled") / "xboat.db"
    create_at_first_schema(path)
    migrate(path)
    return path


@pytest.fixture
def folder(tmp_path, filled_database):
    """A data folder, oddly named. Campaign 1, Drinax, has channel 7 and 300 rolls; 2, Regina, has channel 8 and one."""
    folder = DataFolder(tmp_path / "100% odd? #1")
    folder.prepare()
    shutil.copyfile(filled_database, folder.database)
    return folder


@pytest.fixture
def add_revision(tmp_path, monkeypatch):
    """Makes this process a later version of Xboat, with one more migration."""

    def add(*statements):
        add_revision_to(tmp_path, *statements)
        monkeypatch.setattr("bot.store.schema.files", lambda package: tmp_path / package.replace(".", "/"))

    return add
