"""Programming languages: which tags are one, what code blocks call them, and the model that tells them apart."""

import warnings
from collections.abc import Collection, Sequence

import numpy as np
from scipy import sparse

from tagwise.arrays import Array
from tagwise.corpus.batches import batched
from tagwise.corpus.prepare.example import Example
from tagwise.model.candidates.language import Languages, shape_weights
from tagwise.model.features.embeddings import Embeddings
from tagwise.model.features.hashing import Index
from tagwise.model.features.tokens import Tokens
from tagwise.training.features.vocabulary import once_a_draft

# Each with the labels of code blocks that differ from its name.
LABELS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("assembly", "c", "css", "dart", "delphi", "fortran", "groovy", "html", "java", "lua"), ()),
    **dict.fromkeys(("matlab", "php", "r", "scala", "sql", "swift", "vba", "zig"), ()),
    **{"bash": ("sh",), "c#": ("cs", "csharp"), "c++": ("cpp", "cxx"), "clojure": ("clj",), "elixir": ("exs",)},
    **{"erlang": ("erl",), "f#": ("fsharp",), "go": ("golang",), "haskell": ("hs",), "javascript": ("js", "mjs")},
    **{"julia": ("jl",), "kotlin": ("kt", "kts"), "objective-c": ("objc",), "ocaml": (), "perl": ("pl",)},
    **{"powershell": ("ps1", "pwsh"), "python": ("py", "python3"), "ruby": ("rb",), "rust": ("rs",)},
    **{"typescript": ("ts", "tsx"), "vb.net": ("vb",)},
}
_GIVE_WAY = ("html", "css", "sql", "javascript")  # Beside another language, the code is mostly in that one.
_LEAST_CODE = 25  # Characters.
_LEAST_EXAMPLES = 5
_MOST_EXAMPLES = 1_200
_MAX_SHAPES = 18_000


def language_of(tags: Collection[str]) -> str | None:
    """The one language that a question's code is likely to be in."""
    languages = {tag for tag in tags if tag in LABELS}
    for language in _GIVE_WAY:
        if len(languages) > 1:
            languages.discard(language)
    return languages.pop() if len(languages) == 1 else None


def pick_samples(examples: Sequence[Example], known: Collection[str]) -> dict[str, list[int]]:
    """For each language with enough code, the positions of examples in it."""
    samples: dict[str, list[int]] = {language: [] for language in LABELS if language in known}
    for position, example in enumerate(examples):
        if len(example.document.code) >= _LEAST_CODE and (language := language_of(example.tags)) in samples:
            samples[language].append(position)
    enough = {language: some[:_MOST_EXAMPLES] for language, some in samples.items() if len(some) >= _LEAST_EXAMPLES}
    return enough if len(enough) > 2 else {}


def index_shapes(examples: Sequence[Example], samples: dict[str, list[int]]) -> Index:
    """The shapes that are common in any one language, however rare that language is."""
    hashes, shares = [np.zeros(0, np.uint64)], [np.zeros(0)]
    for positions in samples.values():
        batches = map(Tokens, batched(examples[position].document for position in positions))
        found = np.concatenate([once_a_draft(tokens.shapes(), tokens).hashes for tokens in batches])
        shapes, counts = np.unique(found, return_counts=True)
        hashes.append(shapes[counts >= 3])
        shares.append(counts[counts >= 3] / (len(positions) + 30))
    ranked = np.concatenate(hashes)[np.argsort(-np.concatenate(shares), kind="stable")]
    return Index.of(ranked[np.sort(np.unique(ranked, return_index=True)[1])[:_MAX_SHAPES]])


def fit_languages(shapes: sparse.csr_array, tags: Array) -> Languages:
    """From samples' counts of shapes, and the ids of their languages."""
    if len(set(tags.tolist())) <= 2:
        return Languages.none(shapes.shape[1])
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    counts = shapes.tocoo()
    counts.data = shape_weights(counts.data, counts.row, len(tags))[0]
    model = LogisticRegression(C=25, class_weight="balanced", fit_intercept=False, max_iter=50)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopping early regularises.
        model.fit(counts.tocsr(), tags)
    return Languages(model.classes_.astype(np.int32), Embeddings.of(np.ascontiguousarray(model.coef_.T)))
