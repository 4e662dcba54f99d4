"""A site's own model on top of a base model, which lends it what the world's questions teach."""

from collections.abc import Iterable, Sequence

import numpy as np

from tagwise.arrays import sigmoid
from tagwise.model.base import Model, Query
from tagwise.model.candidates.base import Scores
from tagwise.model.candidates.base_model import BaseSource, own_ids
from tagwise.model.candidates.proposer import Proposal
from tagwise.model.evidence import strongest
from tagwise.model.ranked import RankedModel
from tagwise.model.tags import Tags
from tagwise.results import Evidence, Suggestion

_DEPTH = 30
# How far past the border a draft counts as half typical. A model of the site's own tags meets few foreign drafts.
_MARGINS = {"all-tags": 1.2, "own-tags": -2}
_JARGON_WEIGHT = 1.5
_OWN_SAY = 0.8  # Of the confidence in a tag that both models know, on a typical draft.
_SUREST_BY_RULE = 0.8
_OWN_WORD = 0.35  # The share of the questions with a word that have the tag.
# The share from which the word alone gives the tag: four of four. Fewer can agree by chance. A model of the site's own
# tags has enough in-house ones for its ranker to judge better.
_SURE_WORD = {"all-tags": 0.62, "own-tags": 1}
_FOREIGN_DISCOUNT = 0.4  # What a tag that the site has never used loses on a draft that is typical of the site.


class LayeredModel(Model):
    """The site's ranker hears the base's confidences.

    The two are then blended: the less a draft is like the site's questions, the more the base decides.
    """

    def __init__(self, own: RankedModel, base: Model) -> None:
        self.own, self.base, self.manifest, self.arrays = own, base, own.manifest, own.arrays
        self._own_ids = own_ids(base, own.tags.ids)
        self.tags = self._all_tags() if self.manifest.base == "all-tags" else own.tags

    def rank(self, queries: Sequence[Query]) -> list[list[Suggestion]]:
        source = BaseSource(self.base, queries, self._own_ids, len(self.own.tags.trained))
        proposal = self.own.propose(queries, [source])
        own, typical = self.own.confidences(proposal), self._typical(proposal, source)
        blends = map(self._blend, queries, own, source.answers, typical, self._pointed_at(proposal))
        answers = []
        for query, confidence in zip(queries, blends, strict=True):
            best = query.select(self.tags, confidence)
            reasons = self._explain(query, best, source) if query.explain and best else {}
            answers.append([self.tags.suggestion(tag, confidence[tag], reasons.get(tag, ())) for tag in best])
        return answers

    def _typical(self, proposal: Proposal, source: BaseSource) -> list[float]:
        """How like the site's questions each draft is, from 0 to 1: by the base's tags for it, and by its jargon."""
        lifts, ids, terms = self.arrays["site_lifts"], self.base.tags.ids, proposal.reading.terms
        lift = np.array([sum(tag.confidence * float(lifts[ids[tag.name]]) for tag in tags) for tags in source.answers])
        jargon = np.bincount(terms.draft, self.arrays["site_jargon"][terms.id], len(lift))
        lift = lift + _JARGON_WEIGHT * np.minimum(jargon, 4) - self.arrays["site_border"]
        typical: list[float] = sigmoid(lift - _MARGINS[str(self.manifest.base)]).tolist()
        return typical

    def _pointed_at(self, proposal: Proposal) -> list[dict[int, float]]:
        """By draft: the tags whose own words or name it uses, with the least confidence that they deserve for it.

        A few hundred questions can't teach the ranker to trust a rare word, or the name of a tag that is on none.
        """
        words, names = proposal.associations.implied(_OWN_WORD), proposal.mentions.propose()
        unused = self.own.parts.tag_counts[proposal.mentions.tags] == 0
        sure = words.score > _SURE_WORD[str(self.manifest.base)]
        keys, rates = Scores.join(Scores(words.key, words.score * sure), Scores(names.key, 3 * names.score * unused))
        pointed_at: list[dict[int, float]] = [{} for _ in range(proposal.reading.drafts)]
        for key, rate in sorted(zip(keys.tolist(), rates.tolist(), strict=True)):
            draft, tag = divmod(key, len(self.own.tags.trained))
            pointed_at[draft][tag] = min(rate, _SUREST_BY_RULE)
        return pointed_at

    def _blend(
        self, query: Query, own: dict[int, float], base: list[Suggestion], typical: float, pointed_at: dict[int, float]
    ) -> dict[int, float]:
        if query.asked is not None:
            base = self.base.predict([self._for_base(query, query.asked, explain=False)])[0]
        confidence = {
            tag: chance * (1 - typical * (_OWN_SAY if tag < len(self.own.tags.trained) else _FOREIGN_DISCOUNT))
            for tag, chance in self._by_id(base).items()
        }
        for trained in query._replace(threshold=0, limit=_DEPTH).select(self.own.tags, own):
            tag, chance = self._id(self.own.tags.trained[trained]), own[trained]
            if self._base_name(self.tags.trained[tag]) in self.base.tags.ids:
                confidence[tag] = confidence.get(tag, 0) + _OWN_SAY * typical * chance
            else:  # The base has no say on an in-house tag, but on a foreign draft a common one would be a mere guess.
                chance *= 1 if chance > 0.05 and tag in pointed_at else min(1, 2 * typical)
                confidence[tag] = max(chance, pointed_at.get(tag, 0))
        return confidence

    def _explain(self, query: Query, best: list[int], source: BaseSource) -> dict[int, tuple[Evidence, ...]]:
        """A word counts as much as it does for either model, and against a tag only if it is for it in neither."""
        names = tuple(self.tags.current_name(self.tags.trained[tag]) for tag in best)
        asking = [query._replace(asked=names)]
        answers = self.own.answer(asking, self.own.propose(asking, [source]))[0]
        answers += self.base.predict([self._for_base(query, names, explain=True)])[0]
        weights: dict[int, dict[str, float]] = {tag: {} for tag in best}
        for answer in answers:
            words = weights.get(self._id(answer.name), {})
            words |= {each.text: max(each.weight, words.get(each.text, -1)) for each in answer.evidence}
        return {tag: strongest(Evidence(*word) for word in words.items()) for tag, words in weights.items()}

    def _for_base(self, query: Query, asked: Iterable[str], explain: bool) -> Query:
        chosen = frozenset(map(self._base_name, query.chosen))
        return Query(query.document, chosen, explain=explain, asked=tuple(map(self._base_name, asked)))

    def _base_name(self, name: str) -> str:
        return self.base.tags.current_name(name)

    def _id(self, name: str) -> int:
        return self.tags.ids.get(self.tags.current_name(name), self._own_ids.get(name, -1))

    def _by_id(self, tags: list[Suggestion]) -> dict[int, float]:
        return {id_: tag.confidence for tag in reversed(tags) if (id_ := self._id(tag.name)) >= 0}

    def _all_tags(self) -> Tags:
        """The site's tags, then the base's others. Where the two name a tag differently, the site is right."""
        own, base = self.own.tags, self.base.tags
        others = [name for name in base.ids if name not in self._own_ids and name not in own.renames]
        synonyms = {old: new for old, new in base.synonyms.items() if old not in own.ids}
        synonyms |= {name: own.trained[id_] for name, id_ in self._own_ids.items() if name not in own.ids}
        retired = [row for row in base.retired if row.name not in own.ids and row.name not in own.renames]
        counts = [
            np.pad(counts, (0, len(others))) for counts in (self.own.parts.site_counts, self.own.parts.tag_counts)
        ]
        names = [*own.trained, *others]
        return Tags(
            names,
            counts[0],
            counts[1],
            {**synonyms, **own.synonyms},
            [*own.retired, *retired],
            own.site,
            own.descriptions,
        )
