"""Where simcord's page draws Markdown otherwise than Discord does."""

from simcord.preview import _markdown


def draw_command_mentions() -> None:
    """Discord draws a command's mention in the body of an embed, where the page would show its raw id."""
    for part in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[part]["commands"] = True
