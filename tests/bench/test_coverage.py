from tests.bench.cases import CASES
from tests.bench.coverage import without_a_case
from tests.bench.databases import set_up
from tests.bench.table import Table
from tests.bench.world import world


async def test_every_command_suggestion_menu_button_and_form_has_a_case_that_gets_its_answer(tmp_path):
    async with world("new", tmp_path) as new:
        await new.launch()
        await set_up(Table(new), rolls=30)
        table = Table(new)
        for case in CASES.values():
            await case(table)
    assert without_a_case(table) == []
