"""Finding what looks like an example: in Markdown, in options' hints, and in the source's advice."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from discord import AppCommandOptionType

from bot.demo.typed import commands
from rules.rule_sets import RULE_SETS

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# In these, code is Python, the shell or a file's fields, so only commands and dice are examples.
_TECHNICAL = re.compile(r"(architecture|hosting|performance|limits)\.md|log\.md: (Exporting|Moving|.*[Ff]ile)")
_PLAYABLE = re.compile(r"/(?!data|var/)[a-z]|[0-9]*D[0-9]*([-+x][0-9]+)?$")
# Commas and “or” are part of what these options take, so several examples for one are parted by a dot.
_LISTS = {"task", "their_task", "skills", "weapons", "characters", "against", "specialities", "scores", "text"}
_BLOCK = re.compile(
    r"""^```.*?^```                                        # a code block
    | ^(?:[|#]|-\ |[0-9]\.\ )[^\n]*(?:\n\ \ [^\n]+)*       # a table's row, a heading or a list's item
    | ^[^\n]+(?:\n[^\n|`#-][^\n]*|\n`[^`][^\n]*)*          # a paragraph""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_OFFER = re.compile(
    r"(?:such as|(?:it|looks|written|them|,) like|Try(?! again)|add a DM:) "
    r"(.+?)(?:, not |, or all six|[.;](?: |$)|\{\}|$)"
)


class Found(NamedTuple):
    text: str
    # The page and heading, the option, or the source file.
    where: str
    # The paragraph or table row, which tells what it is an example of.
    context: str = ""
    # The sentence, which may confine it to one rule set.
    sentence: str = ""
    # For a hint, the command and the option.
    option: tuple[str, str] | None = None

    def is_shown_in(self, rules):
        named = [name for name in RULE_SETS if name in f"{self.where} {self.sentence}"]
        return not named or rules in named


def in_markdown(markdown, page):
    """Every code span, and each line of a code block that is a command or holds an inline roll."""
    heading, before = "", ""
    for block in _BLOCK.findall(markdown):
        heading = block.strip("# ") if block.startswith("#") else heading
        where = f"{page}: {heading}"
        if block.startswith(("```", "    ")):
            lines = (line.strip() for line in block.splitlines())
            yield from (Found(line, where, before, before) for line in lines if re.match(r"/[a-z]|.*\[\[.*\]\]", line))
            continue
        before = " ".join(block.split())
        for sentence in [before] if block.startswith("|") else re.findall(r"(?:`[^`]*`|[^`])+?(?:\.\s|$)", before):
            for span in re.findall(r"(?<!\\)`([^`]+)`", sentence):
                if not _TECHNICAL.match(where) or _PLAYABLE.match(span):
                    yield Found(span, where, before, sentence)


def in_manual():
    # The reference is written from the hints, which are read as they stand.
    for page in (page for page in MANUAL if page.name != "commands.md"):
        yield from in_markdown(page.read_text(encoding="utf-8"), page.name)


def in_help(markdown, page):
    """Each line is a paragraph. A tappable command reads as its name does."""
    plain = re.sub(r"</([a-z ]+):[0-9]+>", r"`/\1`", re.sub(r"(?s)```.*?```", "", markdown))
    return in_markdown(plain.replace("\n", "\n\n"), page)


def alternatives(text, option=""):
    parts = text.split(" · ") if " · " in text or option in _LISTS else re.split(r",? or |, ", text)
    return [part.strip() for part in parts]


def in_hints():
    """A hint's examples open it, or follow “such as” or a colon, and run to its end. In a number's, any number is one.

    Dice or a DM anywhere else in a hint are yielded with no option, and so must be run as a span in the manual is.
    """
    for name, command in commands().items():
        if re.search("such as", command.description, re.IGNORECASE):
            yield Found(command.description, f"/{name}")
        for option in command.parameters:
            where, hint = f"/{name} {option.display_name}", option.description
            if option.choices or option.type is AppCommandOptionType.boolean:
                continue
            words, *listed = re.split(r"(?i)such as:? |(?<!GM)(?<!Classic): |^(?=[-+0-9])", hint, maxsplit=1)
            examples = alternatives(listed[0], option.display_name) if listed else []
            if option.type is AppCommandOptionType.integer:
                examples = re.findall(r"-?[0-9]+", hint)
            elif re.search(r"\w[0-9]|[0-9][A-Za-z]|[-+][0-9]|\[\[", re.sub(r"\b[0-9]+\b(?<![-+].)", "", words)):
                yield Found(words, where)
            yield from (Found(text, where, hint, hint, (name, option.display_name)) for text in examples)


def _strings(node):
    """The strings under a node, less docstrings. What an f-string fills in reads as {}."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)


def _sources():
    for folder in ("rules", "bot/core", "bot/ui", "bot/features"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            if path.name != "help.py" and path.parent.name != "help":
                yield str(path.relative_to(ROOT)), ast.parse(path.read_text(encoding="utf-8"))


def in_advice():
    """What any reply or refusal offers after “such as” or “like”, and its commands that are set as code."""
    for where, tree in _sources():
        for text in _strings(tree):
            offers = _OFFER.findall(text)
            examples = [one for offer in offers if " " in text for one in alternatives(offer)]
            for example in (*examples, *re.findall(r"`(/[a-z][^`{]*)`", text)):
                if example and not re.match(r"\{\}|th(at|is)\b", example):
                    yield Found(example, where, text, text)


def in_placeholders():
    """The fixed text of every form's placeholder, less what is plain prose."""
    for where, tree in _sources():
        nodes = list(ast.walk(tree))
        assigned = [(ast.unparse(node.targets[0]), node.value) for node in nodes if isinstance(node, ast.Assign)]
        for field in (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "TextField"):
            given = [*field.args[3:4], *(word.value for word in field.keywords if word.arg == "placeholder")]
            given += [value for name, value in assigned if name in map(ast.unparse, given)]
            label = " ".join(text for node in field.args[:2] for text in _strings(node))
            for text in (text for node in given for text in _strings(node)):
                examples = [text] if "[[" in text else re.split(", or | · ", text)
                yield from (Found(one, where, label) for one in examples if re.search("^[a-z]|[0-9]", one))
