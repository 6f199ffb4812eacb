"""One old character becomes a character and the records that features keep beside it."""

from migrations.upgrade_0002.values import Json, given, taken

# Each starter power's discipline.
STARTER_POWERS = {
    power: discipline
    for discipline, powers in {
        "Telepathy": ("Life Detection", "Telempathy", "Read Surface Thoughts", "Send Thoughts", "Probe", "Assault"),
        "Clairvoyance": ("Sense", "Clairvoyance", "Clairaudience", "Clairsentience"),
        "Telekinesis": ("Telekinesis", "Telekinetic Punch", "Microkinesis"),
        "Awareness": ("Suspended Animation", "Enhanced Strength", "Enhanced Endurance", "Regeneration"),
        "Teleportation": ("Teleport",),
    }.items()
    for power in powers
}


def split(old: Json, disciplines: dict[str, str]) -> dict[str, Json]:
    """The character's records by kind, without their id."""
    character = {name: value for name, value in old.items() if value is not None and name != "id"}
    found = {"character": character}
    character |= character.pop("sheet")
    if "wealth" in (wealth := taken(character, "wealth", "failed_purchase_at")):
        found["wealth"] = wealth
    if grants := character.pop("talents", None):
        found["talents"] = {"grants": grants}
    if psi := dict(character.pop("psi", {})):
        spent, grants = psi["rating"] - psi.pop("points"), psi.pop("powers", None)
        found["psi"] = psi | given(spent=spent)
        if grants:
            found["powers"] = {"grants": _levelled(grants, disciplines, is_npc="owner_id" not in character)}
    if audience := character.pop("artificial_shield", None):
        found["artificial-shield"] = {"audience": audience}
    return found


def is_hidden_npc(old: Json) -> bool:
    return old.get("owner_id") is None and not old.get("opened")


def _levelled(grants: list[Json], disciplines: dict[str, str], *, is_npc: bool) -> list[Json]:
    """A discipline's level was that of its latest grant, and is now that of its highest, so none may top the latest.

    Grants that are hidden from a character's player count in no roll, and are levelled among themselves.
    """

    def group(grant: Json) -> tuple[str, bool]:
        return str(disciplines.get(grant["name"], grant["name"])), grant["audience"] == "gm" and not is_npc

    latest = {group(grant): grant["level"] for grant in grants}
    return [grant | {"level": min(grant["level"], latest[group(grant)])} for grant in grants]
