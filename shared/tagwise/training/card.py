"""The model card: what a model was made from, how, and how well it does."""

from collections import Counter
from collections.abc import Iterable

from tagwise.corpus.prepare.example import Example
from tagwise.evaluation.figures import MEANINGS, Figures
from tagwise.model import Model


def write_card(model: Model, examples: Iterable[Example], figures: Figures, command: str) -> str:
    sources: Counter[str] = Counter()
    years: set[str] = set()
    questions = with_bodies = broad = 0
    for example in examples:
        questions += 1
        with_bodies += bool(example.document.prose or example.document.code)
        broad += example.broad
        if example.source:
            sources[example.source] += 1
        if example.created:
            years.add(example.created[:4])
    period = f", asked from {min(years)} to {max(years)}" if years else ""
    rare = sum(model.tags.examples(name) < 5 for name in model.tags.ids)
    sections = [
        f"# Tagwise model {model.manifest.version}",
        f"Suggests any of {len(model.tags.ids):,} tags, by default those with a confidence of at least"
        f" {model.manifest.threshold}. Made with:",
        f"    {command}",
        "## Data and credit",
        f"{questions:,} questions{period}; {with_bodies:,} have a body, and {broad:,} were sampled without regard to"
        " topic. The questions and their tags are the work of the people who wrote them. Those from Stack Overflow and"
        " other Stack Exchange sites are by those sites' contributors, under"
        " [CC BY-SA](https://stackoverflow.com/help/licensing), and a model made from them is shared under CC BY-SA"
        " 4.0. The model holds tag names, and hashes of recurring words and of titles, but no question's text.",
    ]
    if figures:
        rows = [f"| `{name}` | {value:.3f} | {MEANINGS[name]} |" for name, value in figures.items()]
        sections += [
            "## Figures",
            "On the validation questions, which also chose the threshold. Each was ranked by stages that never saw it.",
            "\n".join(["| Figure | Value | Meaning |", "|---|---|---|", *rows]),
        ]
    sections += [
        "## Known biases",
        "- It predicts what askers did, their mistakes included, not what a moderator would choose.\n"
        "- It knows the language, topics and years of its data, and no tag that appeared later.\n"
        f"- {rare:,} of its tags have under five examples, and are found mostly when a draft names them.\n"
        "- Questions collected for their topic make that topic better known than others.",
    ]
    if sources:
        rows = [f"| {_cell(source)} | {count:,} |" for source, count in sources.most_common()]
        sections += ["## Sources", "\n".join(["| Copy held by | Questions |", "|---|---|", *rows])]
    return "\n\n".join(sections) + "\n"


def _cell(text: str) -> str:
    return "`" + " ".join(text.replace("`", "'").replace("|", "/").split()) + "`"
