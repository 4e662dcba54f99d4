"""Finished questions, turned into the drafts that the model meets: half-written, labelled, vague or chatty."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from random import Random

from tagwise.text import Document
from tagwise.training.features.languages import LABELS, language_of

_LANGUAGES = (
    "Java, C#, Python, JavaScript, C++, PHP, Ruby, Go, Swift, Kotlin, TypeScript, R, C, Rust, MATLAB, Scala, Perl"
)
_FRAMEWORKS = "Angular, React, Vue.js, Django, Rails, Laravel, jQuery, Flutter, Spring, .NET, Node.js, MySQL, Android"
_TOOLS = (
    "VS Code, VSCode, Visual Studio Code, Visual Studio, PyCharm, IntelliJ, IntelliJ IDEA, Eclipse, NetBeans, Xcode, "
    "Android Studio, Jupyter, Jupyter Notebook, Spyder, RStudio, Google Colab, Vim, Emacs, Sublime Text, Notepad++, "
    "WebStorm, PhpStorm, CLion, Rider, Neovim, Anaconda, DBeaver, Windows, Windows 11, macOS, Ubuntu, Linux"
)
_NAMED_IN = {
    "background": f"{_LANGUAGES}, {_LANGUAGES}, {_FRAMEWORKS}".split(", "),
    "other": f"{_LANGUAGES}, {_FRAMEWORKS}".split(", "),
    "tool": _TOOLS.split(", "),
}
_SENTENCE_END = re.compile(r"(?<=[.?!:])\s+")


class Variation:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._sentences: dict[str, list[str]] = defaultdict(list)  # Model-written, as `kind<TAB>sentence`.
        for line in Path(__file__).with_name("asides.txt").read_text(encoding="utf-8").splitlines():
            kind, sentence = line.split("\t")
            self._sentences[kind].append(sentence)

    def draft(self, document: Document, tags: Collection[str]) -> Document:
        """Most stay as they are."""
        chance, language = self._random.random, language_of(tags)
        if language and document.code and chance() < 0.1:
            document = self._code_alone(document, language)
        elif language and document.code and chance() < 0.06:
            document = self._labelled(document, language)
        if chance() < 0.14:
            document = document.beginning(chance() ** 2)._replace(title=document.title if chance() < 0.85 else "")
        if language and document.title and document.prose and chance() < 0.13:
            document = self._with_aside(document, tags)
        return document

    def chosen(self, truth: list[int]) -> list[int]:
        """The tags that the asker has picked so far, if any."""
        if self._random.random() > 0.22:
            return []
        most = max(1, len(truth) - (self._random.random() < 0.85))
        order = truth if self._random.random() < 0.15 else self._random.sample(truth, len(truth))
        return order[: min(most, self._random.choice([1, 1, 1, 2, 2, 3]))]

    def _code_alone(self, document: Document, language: str) -> Document:
        """Only the code can tell the language, or only its label."""
        lines = [line for line in document.code.splitlines() if line.strip()]
        title, prose = (self._random.choice(self._sentences[kind]) for kind in ("vague title", "vague body"))
        if self._random.random() < 0.4:
            return self._labelled(Document(title, prose, self._random.choice(lines)), language)
        return Document(title, prose, "\n".join(lines[: self._random.randint(4, 25)]))

    def _labelled(self, document: Document, language: str) -> Document:
        return document._replace(labels=self._random.choice([language, *LABELS[language]]))

    def _with_aside(self, document: Document, tags: Collection[str]) -> Document:
        """The asker names something that the question is not about."""
        kind = self._random.choices(["background", "tool", "other"], [5, 5, 1])[0]
        name = self._random.choice(_NAMED_IN[kind])
        if any(name.lower().split()[0] in text.lower() for text in (*tags, document.title)) and len(name) > 2:
            return document
        if name.lower() in tags:
            return document
        sentences = _SENTENCE_END.split(document.prose)
        if self._random.random() < 0.6:
            sentences, document = sentences[: self._random.randint(1, 2)], Document(document.title)
        aside = self._random.choice(self._sentences[kind]).replace(
            "{}", name if self._random.random() < 0.8 else name.lower()
        )
        sentences.insert(self._random.choice([0, len(sentences)]), aside)
        return document._replace(prose=" ".join(sentences).strip())
