"""Measures whether a tag's evidence is what its confidence rests on. docs/evaluate.md has the method.

python benchmarks/faithfulness.py QUESTIONS...
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from statistics import correlation, fmean
from typing import Annotated

import typer

from tagwise.evaluation.evaluate import read_sample
from tagwise.evaluation.report.shapley import Draft, confidences, shap_values
from tagwise.model import Model, load_model
from tagwise.progress import tracked
from tagwise.results import Suggestion
from tagwise.text import Document, find_phrase

DELETED = 3
ORDERS = 4  # Of the words, each walked forwards and backwards by shap.


def main(
    files: list[Path],
    model: Annotated[Path | None, typer.Option(help="A model folder. Default: the built-in model.")] = None,
    most: Annotated[int, typer.Option(help="Questions to delete words from.")] = 5_000,
    shap: Annotated[int, typer.Option(help="Questions to compare with shap on.")] = 50,
) -> None:
    loaded = load_model(model)
    documents = [example.document for example in read_sample(files, [loaded], most).examples]
    print(f"Model {loaded.manifest.version}")
    report_deletions(loaded, documents)
    if shap:
        report_agreement(loaded, documents[:shap])


def report_deletions(model: Model, documents: list[Document]) -> None:
    random = Random(0)
    ours, chance, matched = [], [], []
    for document in tracked(documents, "Deleting", len(documents)):
        words = Draft(document).words
        for tag in model.suggest(document, explain=True):
            phrases = strongest(tag)
            shuffled = random.sample(words, len(words))
            ours.append(drop(model, document, tag, phrases))
            chance.append(drop(model, document, tag, shuffled[:DELETED]))
            matched.append(drop(model, document, tag, shuffled[: max(DELETED, len(words_of(phrases)))]))
    print(f"\n{len(ours):,} shown tags of {len(documents):,} questions. Mean fall in confidence after deleting")
    print(f"  the three strongest words or phrases   {fmean(ours):.3f}")
    print(f"  three random words                     {fmean(chance):.3f}")
    print(f"  as many random words as those hold     {fmean(matched):.3f}")
    print(f"  strongest over three random            {fmean(ours) / fmean(chance):.1f} times")


def report_agreement(model: Model, documents: list[Document]) -> None:
    shares: dict[str, list[float]] = defaultdict(list)
    weights, values = [], []
    for document, tag, by_word in explained_by_shap(model, documents):
        theirs = sorted(by_word, key=lambda word: -by_word[word])[:DELETED]
        ours = words_of(strongest(tag))
        shares["shap's strongest word is among our three"].append(theirs[0] in ours)
        shares["share of shap's three among ours"].append(fmean(word in ours for word in theirs))
        shares["fall after deleting our three"].append(drop(model, document, tag, strongest(tag)))
        shares["fall after deleting shap's three"].append(drop(model, document, tag, theirs))
        for evidence in tag.evidence:
            weights.append(evidence.weight)
            values.append(sum(by_word.get(word, 0) for word in words_of([evidence.text])))
            side = "for" if evidence.weight > 0 else "against"
            shares[f"evidence {side} a tag has shap's sign"].append(weights[-1] * values[-1] > 0)
    print(f"\nAgreement with shap on {len(documents):,} questions")
    print(f"  {'correlation of weights with its values':44}{correlation(weights, values):.3f}")
    for name, results in shares.items():
        print(f"  {name:44}{fmean(results):.3f}")


def explained_by_shap(
    model: Model, documents: list[Document]
) -> Iterator[tuple[Document, Suggestion, dict[str, float]]]:
    for document in tracked(documents, "Running shap", len(documents)):
        if tags := model.suggest(document, explain=True):
            draft = Draft(document)
            values = shap_values(model, draft, [tag.name for tag in tags], ORDERS)
            for tag, column in zip(tags, values.T.tolist(), strict=True):
                yield document, tag, dict(zip(draft.words, column, strict=True))


def strongest(tag: Suggestion) -> list[str]:
    ranked = sorted(tag.evidence, key=lambda evidence: -evidence.weight)
    return [evidence.text for evidence in ranked[:DELETED] if evidence.weight > 0]


def words_of(phrases: Iterable[str]) -> list[str]:
    return Draft(Document(" ".join(phrases))).words


def drop(model: Model, document: Document, tag: Suggestion, phrases: list[str]) -> float:
    rest = Document(*(without(text, phrases) for text in (document.title, document.prose, document.code)))
    return tag.confidence - confidences(model, rest, [tag.name])[0]


def without(text: str, phrases: list[str]) -> str:
    characters = list(text)
    for phrase in phrases:
        for start, end in find_phrase(text, phrase):
            characters[start:end] = " " * (end - start)
    return "".join(characters).strip()


if __name__ == "__main__":
    typer.run(main)
