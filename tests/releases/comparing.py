"""Asks again for what a release showed, and lists the differences. Each change made on purpose is allowed for here."""

import difflib
import re

from tests.wire.releases import OTHERS, PLAYERS

# Those who have been hidden NPCs. What happened to them then is marked as being for GMs only.
ONCE_HIDDEN = {"Sable", *(name for names in OTHERS.values() for name in names)} - {"Quill", "Halvard"}
PAGING = ("Newer", "Older")
# The players of Drinax who cannot read its private channel. Bob's views were also recorded before it was played in.
OUTSIDERS = ("bob", "eve", "fay")
# What the first release showed, and what is shown in its place.
REWORDED = {
    # A purchase that cannot succeed is no longer rolled.
    "Beyond that, ask the GM.": "Beyond that, or where no throw could succeed, ask the GM.",
    # A GM sees the level at which a power is rolled, and not that of Kathya's hidden Probe.
    "**Read Surface Thoughts** · Telepathy 4": "**Read Surface Thoughts** · Telepathy 2",
}


def asked(view):
    return view["place"], view["who"], view["command"], view["options"]


def without_expiry(text):
    """A link to a Discord upload is kept without the part that expires."""
    return re.sub(r"(?<=\.png)\?ex=[\w=&]*", "", text)


def as_text(view, pages, release):
    lines = []
    for page in pages:
        buttons = page["buttons"]
        if view["options"].get("campaign"):
            # The campaign's own history may offer to undo more than it did.
            buttons = [label for label in buttons if label in PAGING]
        lines += [page["text"], f"Picture: {page['picture']}", f"Buttons: {buttons}", *page["files"].values()]
    text = without_expiry("\n".join(lines))
    for then, now in REWORDED.items():
        text = text.replace(then, now)
    if view["command"] == "character list":
        # Moth has appeared only in the private channel, so the table has not met them.
        text = text.replace("Moth 🔒", "Moth").replace("\n🔒 the table has not met them", "")
    if asked(view)[2:] == ("character export", {"character": "Warden"}):
        # A hidden NPC's Wealth now counts as a secret.
        text = re.sub(r"\nThe JSON file holds secrets.*", "", text)
    # A NUL in a name may be dropped or replaced.
    text = re.sub(r"Nul.?lo", "Nullo", text)
    # A card that was still in the outbox gets a new id each time that the database is opened.
    text = re.sub(r"\d{18,}", lambda id: "NEW" if int(id[0]) > release.recording["last_message"] else id[0], text)
    if view["command"] == "character history" and view["options"].get("character") in ONCE_HIDDEN:
        text = re.sub(r" · 🔒( GM only)?", "", text)
    return text


async def differences(server, views, *, place=None, adjust=lambda text: text):
    """A diff for each view that is now shown otherwise. They are asked for in `place`, or else where they were."""
    assert views
    found = []
    for view in views:
        pages = await (place or server.at(view["place"])).view(view["who"], view["command"], view["options"])
        then, now = (adjust(as_text(view, one, server.release)).splitlines() for one in (view["pages"], pages))
        if then != now:
            lines = difflib.unified_diff(then, now, str(asked(view)), "now", n=1, lineterm="")
            found.append("\n".join(list(lines)[:30]))
    return "\n\n".join(found)


def unchanged_views(release, campaign, who=None):
    """All but outsiders' views of the private channel, and a player's view of their character's time as an NPC."""
    recording = release.recording
    before = {str(asked(view)): view["pages"] for view in recording["outsiders_views"]}
    last_unaware = max(view["options"].get("roll", 0) for view in recording["outsiders_views"])
    bobs = (view for view in recording["views"] if (view["campaign"], view["who"]) == ("Drinax", "bob"))
    changed_for_bob = [asked(view)[2:] for view in bobs if before.get(str(asked(view))) != view["pages"]]

    def is_changed(view):
        if view["campaign"] == "Drinax" and view["who"] in OUTSIDERS:
            return view["options"].get("roll", 0) > last_unaware or asked(view)[2:] in changed_for_bob
        return asked(view) == ("Drinax", "cy", "character history", {"character": "Sable"})

    views = [view for view in recording["views"] if view["campaign"] == campaign and who in (None, view["who"])]
    return [view for view in views if not is_changed(view)]


def lasting_views(release, campaign):
    """Less those that show deadlines and links to cards, which a restore renews."""
    return [view for view in unchanged_views(release, campaign) if view["command"] not in ("waiting", "fight show")]


def portable_views(release, campaign):
    """What an import keeps: all that a GM sees but the places, and each player's own characters."""

    def is_kept(view):
        if view["who"] == "gm":
            return view["command"] != "campaign show"
        own = view["options"].get("character") in PLAYERS[campaign][view["who"]]
        general = view["command"] in ("talent list", "tech show", "wealth ladder")
        return general or (own and not view["command"].startswith("log"))

    return [view for view in lasting_views(release, campaign) if is_kept(view)]


def without_card_links(release, text):
    """A roll that answered an open request may link to the card that a restore or an import posts anew."""
    cards = "|".join(str(release.recording["cards"][name]["id"]) for name in ("request", "private request"))
    return re.sub(rf"/channels/\w+/\w+/({cards}|NEW)\b", "/channels/CARD", text)


def as_imported(release, text, *, links):
    """An import has another name and no GM channel. On another server its log has no links."""
    text = re.sub(r"(Drinax|Regina|Reft) (once|twice)", r"\1", text)
    text = re.sub(r"GM channel: .*", "GM channel", text)
    text = without_card_links(release, text)
    if not links:
        # Nothing is known of who could read the places in which these were met.
        text = re.sub(r"(Voss|Guard|Pirate) 🔒(?=, )", r"\1", text)
        text = re.sub(r"\[(#\d+)\]\(https://discord\.com/[^)]*\)", r"\\\1", text)
        text = re.sub(r" · \[Go to the message\]\([^)]*\)", "", text)
        text = re.sub(r'"https://discord\.com/channels/[\w/]+"', "null", text)
        text = re.sub(r"https://discord\.com/channels/[\w/]+", "", text)
    return text


def fighters(tracker):
    """A tracker's title and its line for each fighter."""
    return [line for line in tracker.splitlines() if line.startswith(("⚔️", "▫️", "☑️", "💤", "💀", "▶️ **"))]
