"""Findings as one HTML page, which needs no script and no other file."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tagwise.batch.rows import Row
from tagwise.batch.run import Run
from tagwise.output import output_file

PAGE_ENDINGS = (".html", ".htm")
MOST_OF_A_KIND = 1000  # A longer page is slow to open, and nobody reads to its end.

_GENERATOR = "Tagwise audit"


def write_page(findings: Iterable[Row], out: Path, run: Run) -> None:
    kinds: Counter[str] = Counter()
    shown = []
    for finding in findings:
        kinds[finding["finding"]] += 1
        if kinds[finding["finding"]] <= MOST_OF_A_KIND:
            shown.append(finding)
    loader = FileSystemLoader(Path(__file__).parent)
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    templates.filters["number"] = "{:,}".format
    page = templates.get_template("page.html").render(
        generator=_GENERATOR, findings=shown, kinds=kinds, most=MOST_OF_A_KIND, run=run
    )
    with output_file(out) as file:
        file.write_text(page, encoding="utf-8", errors="replace")


def is_audit_page(path: Path) -> bool:
    with path.open("rb") as file:
        return f'<meta name="generator" content="{_GENERATOR}">'.encode() in file.read(500)
