"""Searches for the drafts that cost the most CPU time and memory. None should take over a second or 200 MB.

Each draft repeats and nests a few units up to the limits. Many are tried at a tenth of their size, and the slowest of
them again at full size, each in a process of its own. It needs Linux.

Usage: python -m benchmarks.cost [--seed N] [--tries N] [--finalists N]
"""

import random
import resource
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from typing import NamedTuple

import typer

from tagwise import Tagger
from tagwise.errors import DraftTooLargeError
from tagwise.text import Format
from tagwise.text.document import MAX_HTML, MAX_MARKDOWN, MAX_TEXT
from tagwise.text.html import MAX_MARKUP, MAX_REFERENCES

# In a unit, NUMBER, WORD and NAME stand for something new each time: a number, a made-up word and the name of a tag.
TEXT = [
    *("a", "a ", "aB", "a1", "a_", "a.", ".a ", "a-", "c ", "C #", "+", "#", " ", "\n", "1.", "http://", "www."),
    *("NUMBER ", "WORD ", "WORD", "WORD_", "WORD.", "NAME ", "NAME", "NAME.", "NAME NUMBER ", "python ", "java"),
    *(
        "\u0301",
        "\u0316\u0301",
        "\u0f73",
        "\u0344",
        "\ufb2c",
        "\U0001d160",
        "\u200b",
        "\u4e2d",
        "\u4e2da",
        "é",
        "\uff41",
    ),
]
HTML = [
    *("<", ">", "</", "<a", "<a ", "<a b='", '<a b="', " b=c", " bNUMBER", "=", "'", '"', "/", "<b>", "</b>", "<b>a"),
    *("<p>", "</p>", "<br>", "<br>a", "</i>", "</b>a", "<tNUMBER>", "<pre>", "<code>", "<code class='", "lang-WORD "),
    *("<!--", "-->", "--", "<!--language:", "<!", "<![", "<![CDATA[", "<?", "<script>", "</script", "<title>", "<rt>"),
    *("<textarea>", "&", "&a", "&#", "&#1;", "&amp;", "9", "a ", " ", "NAME "),
]
MARKDOWN = [
    *("[", "]", "![", "[a]", "[a](", "](", "[a][", "[]", "(", ")", "[a](<", "[a](b '", "[a]: x '", "[a]: x\n", "[a]:"),
    *(
        "[NUMBER]: x\n",
        "[a\n",
        "'\n\n",
        '"',
        "*",
        "**a",
        "*a ",
        "a* ",
        "*a*",
        "_",
        "_a ",
        "*_",
        "`",
        "`a",
        "``a",
        "```\n",
    ),
    *(
        ">",
        "> ",
        ">a\n",
        "> " * 19,
        "- ",
        "- " * 9,
        "-\n",
        "- a\n",
        "1. ",
        "#",
        "# a\n",
        "=\n",
        "    ",
        "\t",
        " ",
        "  \n",
    ),
    *(
        "\n",
        "a\n",
        "a\n\n",
        "\\",
        "\\\n",
        "&",
        "&amp;",
        "&#",
        "<",
        "<a ",
        "<b>",
        "<T>",
        "<!--",
        "<a:b>",
        "<a@",
        "a",
        "!",
    ),
    *(">#\na\n", "![" * 7, "](x)" * 7, "]" * 7),
]
UNITS: dict[Format, list[str]] = {"text": TEXT, "html": HTML, "markdown": MARKDOWN}
SIZES = {"text": [MAX_TEXT], "html": [MAX_TEXT, MAX_HTML], "markdown": [MAX_MARKDOWN]}
TAGGER = Tagger()
NAMES = list(TAGGER.model.tags.ids)


class Draft(NamedTuple):
    format: Format
    size: int
    start: str
    runs: tuple[str, ...]  # Each is repeated to fill an equal share of the size.
    end: str

    def body(self, share: float) -> str:
        chance, share = random.Random(0), 0.99 * share / len(self.runs)
        parts = []
        for unit in self.runs:
            tags, references = MAX_MARKUP / (unit.count("<") or 1e-9), MAX_REFERENCES / (unit.count("&") or 1e-9)
            times = int(share * min(self.size / len(unit), tags, references))
            run = (
                "".join(_filled(unit, chance) for _ in range(times)) if _filled(unit, chance) != unit else unit * times
            )
            parts.append(run[: int(share * self.size)])
        return self.start + "".join(parts) + self.end


def main(seed: int = 0, tries: int = 1000, finalists: int = 15) -> None:
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", "This process .* is multi-threaded")
    chance = random.Random(seed)
    TAGGER.suggest("Warm up", "`a`", explain=True)
    costs = {}
    for body_format in UNITS:
        drafts = [Draft(body_format, SIZES[body_format][-1], "", (unit,), "") for unit in UNITS[body_format]]
        drafts += [_draft(body_format, chance) for _ in range(tries // len(UNITS))]
        for draft in sorted(drafts, key=lambda draft: -_cost(draft, 0.1)[0])[:finalists]:
            with ProcessPoolExecutor(1, get_context("fork")) as process:
                costs[draft] = process.submit(_cost, draft, 1).result()
    for column, heading in enumerate(("Slowest", "Largest")):
        print(heading)
        for draft, (seconds, megabytes) in sorted(costs.items(), key=lambda item: -item[1][column])[:10]:
            print(f"{seconds:6.2f} s {megabytes:4.0f} MB  {tuple(draft)!a}")
    if any(seconds > 1 or megabytes > 200 for seconds, megabytes in costs.values()):
        raise typer.Exit(1)


def _draft(body_format: Format, chance: random.Random) -> Draft:
    def unit(*lengths: int) -> str:
        return "".join(chance.choices(UNITS[body_format], k=chance.choice(lengths)))

    runs = tuple(unit(1, 1, 2, 3) for _ in range(chance.choice((1, 1, 2, 2, 3))))
    return Draft(body_format, chance.choice(SIZES[body_format]), unit(0, 1), runs, unit(0, 1))


def _filled(unit: str, chance: random.Random) -> str:
    word = "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=chance.randint(3, 7))).title()
    number = str(chance.randrange(100_000))
    return unit.replace("NUMBER", number).replace("WORD", word).replace("NAME", chance.choice(NAMES))


def _cost(draft: Draft, share: float) -> tuple[float, float]:
    """The CPU seconds of an answer or a refusal, and the megabytes by which it raises the process's peak."""
    body = draft.body(share)
    start, peak = time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    with suppress(DraftTooLargeError):
        TAGGER.suggest("", body, format=draft.format, explain=True, limit=20)
    return time.process_time() - start, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - peak) / 1000


if __name__ == "__main__":
    typer.run(main)
