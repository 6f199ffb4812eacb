"""No campaign can use up what all of them share. Calls are held open, so nothing here depends on speed."""

import pytest

from tests.wire import eventually
from tests.wire.table import set_table

NAMES = [f"Marine {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]


@pytest.mark.parametrize("hangs", ["opening", "sending"])
async def test_a_card_is_posted_while_twenty_dms_of_another_campaign_hang(discord, tmp_path, hangs):
    other_server = discord.add_guild("Deneb")
    await discord.launch(tmp_path)
    busy, quiet = await set_table(discord.guild, NAMES), await set_table(other_server)
    sends = [f"POST /channels/{player.dm.id}/messages" for player in busy.players]
    hold = discord.hold(*(sends if hangs == "sending" else ["POST /users/@me/channels"]))
    await busy.gm.slash("talent grant", character=", ".join(NAMES), name="Grit", effect="+1 Recon")
    await eventually(lambda: hold.calls)

    await quiet.gm.slash("request", task="recon", note="Who goes there")
    await eventually(lambda: any("Who goes there" in m.text and not m.private for m in other_server.channel.messages))

    assert not any(player.dm.messages for player in busy.players)
    hold.release()
    await eventually(lambda: all(player.dm.messages for player in busy.players))
    assert [len(player.dm.messages) for player in busy.players] == [1] * len(NAMES)


async def test_a_privacy_export_completes_while_an_import_is_held_up(discord, table):
    [ann], outside = table.players, discord.guild.outside
    export = await table.gm.slash("campaign export")
    [archive] = await eventually(lambda: export.message.files)
    host = discord.guild.add_member("Host", manager=True)
    hold = discord.hold("GET /attachments/*")
    await host.slash("campaign import", file=archive, name="Sequel", in_=outside)
    await eventually(lambda: hold.calls)

    own_data = await ann.slash("privacy export")
    await eventually(lambda: own_data.message.files)

    hold.release()
    await eventually(lambda: any("Sequel" in message.text for message in outside.messages))
