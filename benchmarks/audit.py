"""Plants a wrong tag in a tenth of an export's questions, and counts how many of them `tagwise audit` finds.

    uv run python -m benchmarks.audit FILE

The audit runs with its defaults. Any other tag that it calls wrong counts against it, though askers do make mistakes.
Each of ten rounds plants in another tenth, so that every question is used once.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

from tagwise import Tagger
from tagwise.batch.audit.findings import Audit
from tagwise.corpus.question import Question
from tagwise.corpus.read import read_questions

ROUNDS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="tagged questions that the model has not seen")
    parser.add_argument("--model", type=Path, help="a model folder")
    options = parser.parse_args()
    tagger = Tagger(options.model)
    tags = tagger.model.tags
    questions = [question for question in read_questions([options.file], Counter()) if question.tags]
    uses = Counter(name for question in questions for name in map(tags.current_name, question.tags) if name in tags.ids)
    site_uses = Counter({name: tags.questions(name) for name in tags.ids})
    sources = {
        "The export's 20 commonest tags": dict.fromkeys(dict(uses.most_common(20)), 1),
        "The export's 100 commonest tags": dict.fromkeys(dict(uses.most_common(100)), 1),
        "The site's 50 commonest tags": dict.fromkeys(dict(site_uses.most_common(50)), 1),
        "The site's 200 commonest, in proportion to use": dict(site_uses.most_common(200)),
    }
    # Questions are judged one by one, so the ten rounds add up to nine audits of the clean export and one all planted.
    false_alarms = sum(map(len, _wrong_tags(tagger, questions)))
    print(f"With nothing planted, {false_alarms} tags of {len(questions):,} questions are called wrong.\n")
    print("| Planted from | Precision | Recall |\n| --- | --- | --- |")
    for source, weights in sources.items():
        chance = random.Random(0)
        planted = [_with_stray(question, weights, tagger, chance) for question in questions]
        flagged = _wrong_tags(tagger, planted)
        found = sum(question.tags[-1] in wrong for question, wrong in zip(planted, flagged, strict=True))
        precision = found / max(1, sum(map(len, flagged)) + (ROUNDS - 1) * false_alarms)
        print(f"| {source} | {precision:.2f} | {found / len(planted):.2f} |", flush=True)


def _with_stray(question: Question, weights: dict[str, int], tagger: Tagger, chance: random.Random) -> Question:
    own = set(map(tagger.model.tags.current_name, question.tags))
    others = [name for name in weights if name not in own]
    return replace(question, tags=(*question.tags, *chance.choices(others, [weights[name] for name in others])))


def _wrong_tags(tagger: Tagger, questions: list[Question]) -> list[list[str]]:
    rows = Audit(model_chosen=True)(tagger, questions)
    return [[each["tag"] for each in row["findings"] if each["finding"] == "wrong"] for row in rows]


if __name__ == "__main__":
    main()
