"""A new table, or a new field for a Discord id, fails here until export, import and forget have been considered."""

from dataclasses import fields, is_dataclass
from typing import get_args, get_type_hints

from bot.services.archives.bounds import RULES
from bot.services.archives.layout import LISTS, VALUES
from bot.store.records import Letter

from bot.store import privacy
from bot.store.posts import Post
from bot.store.tables import metadata

# They are rebuilt by an import, or belong to one server's messages.
NOT_IN_AN_ARCHIVE = {"places", "tallies", "departures", "drafts", "outbox", "posts"}
NAME_NO_USER = {"places", "departures"}
USER_IDS = {
    *("Setup.gm_ids", "Character.owner_id", "LoggedRoll.roller_id", "LoggedRoll.player_id", "Amendment.gm_id"),
    *("Change.user_id", "Flow.starter_id"),
}
# An import replaces these, or keeps them only as a link.
PLACE_IDS = {
    *("Settings.gm_channel_id", "LoggedRoll.channel_id", "LoggedRoll.message_id", "Flow.channel_id", "Flow.message_id")
}
# An import checks that each is in the file.
CHARACTER_IDS = {"Player.active_id", "LoggedRoll.character_id", "Seat.character_id", "Combatant.character_id"}


def stored_fields(*kinds):
    found = {}
    for kind in kinds:
        if is_dataclass(kind):
            hints = get_type_hints(kind)
            found |= {f"{kind.__name__}.{name}": hint for name, hint in hints.items()} | stored_fields(*hints.values())
        else:
            found |= stored_fields(*get_args(kind))
    return found


def test_every_table_is_exported_or_knowingly_left_out():
    assert set(metadata.tables) == {"campaigns", *LISTS} | NOT_IN_AN_ARCHIVE


def test_every_table_is_searched_for_a_forgotten_user():
    assert set(metadata.tables) == {table.name for table in privacy.TABLES} | {"tallies"} | NAME_NO_USER
    ids = {column.name for table in privacy.TABLES for column in table.c if column.name.endswith("_id")}
    assert ids == {"campaign_id", "guild_id", "character_id", "flow_id", "message_id", *privacy.USER_COLUMNS}


def test_every_id_in_a_record_is_accounted_for():
    ids = {name for name in stored_fields(*VALUES.values(), *LISTS.values()) if name.endswith(("_id", "_ids"))}
    assert ids == USER_IDS | PLACE_IDS | CHARACTER_IDS


def test_a_user_id_can_always_be_taken_out():
    hints = stored_fields(*VALUES.values(), *LISTS.values(), Letter, Post)
    assert all(hints[name] in (int | None, tuple[int, ...]) for name in {*USER_IDS, "Letter.to", "Flow.reminded"})


def test_every_bound_names_a_real_field():
    assert all(set(rules) <= {field.name for field in fields(kind)} for kind, rules in RULES.items())
