"""The scheduler's job for reminders and deadlines."""

from contextlib import suppress

from bot.delivery.faults import report
from bot.services.asker import the_bot
from bot.services.flows.timekeeping import settle_due
from bot.services.game import Game, NoCampaign
from bot.store import due
from bot.store.state import HOUR

_BATCH = 20


async def keep_deadlines(game: Game) -> float | None:
    batch = await due.next_due(game.database, _BATCH)
    for flow in batch:
        if flow.at > game.now():
            return flow.at
        try:
            with suppress(NoCampaign):
                async with game.play(the_bot(flow.campaign_id)) as play:
                    settle_due(play, flow.flow_id)
        except Exception as error:
            # One broken flow must not hold up every other table's.
            report(error, "a deadline")
            await game.database.write(
                due.postpone(campaign=flow.campaign_id, flow=flow.flow_id, until=game.now() + HOUR)
            )
    return game.now() if len(batch) == _BATCH else None
