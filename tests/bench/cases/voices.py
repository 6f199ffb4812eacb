from tests.wire import eventually

AGAIN = "Edit and try again"


async def _posted(t, words):
    return await eventually(lambda: words in t.card().text and t.card())


async def _turned_back(t, sending):
    """The card that holds the words of a post whose inline roll cannot be read."""
    message = (await sending).message
    await eventually(lambda: AGAIN in message.buttons)
    await t.world.settle()
    return message


async def _held(t):
    """The held words that follow a private reply."""
    reply = await t.ann.member.slash("sheet", in_=t.channel)
    return await eventually(lambda: next((one for one in reply.followups if AGAIN in one.buttons), None))


async def posting(t):
    await t.ann.do("say", words := t.words(40), text=words)
    await _posted(t, words)
    await t.ann.do("say", words := t.words(40), variant="with a roll", text=f"{words} [[{t.skill()}]]")
    post = await _posted(t, words)
    await t.bob.menu("Who wrote this?", post, str(t.ann.member.id))
    await t.ann.submit(await t.ann.menu("Edit post", post, "Edit"), words := t.words(40), text=words)
    await _posted(t, words)
    await t.ann.menu("Delete post", post, words)
    await t.ann.submit(await t.ann.do("say", "Speak", variant="form"), words := t.words(40), text=words)
    await _posted(t, words)
    await t.ann.suggest("say", character="Kathya")


async def second_tries(t):
    ann = t.ann.member
    kept = await _turned_back(t, ann.slash("say", in_=t.channel, text="[[steelth]]"))
    await t.ann.submit(await t.ann.press(kept, AGAIN, "Speak"), words := t.words(40), text=words)
    form = await t.ann.menu("Edit post", await _posted(t, words), "Edit")
    await t.ann.press(await _turned_back(t, ann.submit(form, text="[[steelth]]")), AGAIN, "Edit")
    held = await _held(t)
    await t.ann.press(held, AGAIN, "Edit")
    await t.ann.press(held, "Got it", "not be shown again")
