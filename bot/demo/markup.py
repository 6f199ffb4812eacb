"""Where simcord's page draws Markdown otherwise than Discord does."""

from simcord.preview import _markdown


def draw_embeds_as_discord_does() -> None:
    """Discord draws commands, mentions and small type in the body of an embed, where the page shows them as typed."""
    for part in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[part].update(commands=True, mentions=True)
    _markdown._FIELD_POLICIES["embed_description"]["subtext"] = True
