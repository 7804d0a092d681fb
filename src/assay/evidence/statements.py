"""What a claim asserts, in a form that can be judged without the article around it."""

import re
from collections.abc import Sequence

from assay.evidence.agreement import agrees
from assay.evidence.passages import IndexedSource
from assay.language.attribution import bare_statement
from assay.language.cues import has_cue
from assay.language.names import find_names
from assay.language.quantities import Quantity, find_quantities
from assay.language.words import coverage, find_words, word_keys

_PERSONAL_PRONOUN = re.compile(r"^(?:He|She)\b|^(?:그|그녀)(?=[는가] )")


def statement_of(
    claim: str, sources: Sequence[IndexedSource], *, context: str, cited_as: Sequence[str]
) -> str:
    """The claim less the words that only point to its source, with an opening "he" or "she" named."""
    headings = word_keys(" ".join(source.heading for source in sources))
    anywhere = frozenset().union(*(source.keys for source in sources))

    def is_stated(claimed: Quantity) -> bool:
        stated = (each for source in sources for passage in source.passages for each in passage.quantities)
        return claimed.value == 1 or any(agrees(claimed, actual) for actual in stated)

    def names_the_source(who: str) -> bool:
        if not all(map(is_stated, find_quantities(who))):
            return False  # "a study of 5,000 people" claims something too
        names = find_names(f"by {who}")
        if any(words and words in who for words in cited_as) and (has_cue("source_noun", who) or not names):
            return True
        if names and all(name.keys <= headings for name in names):
            return True
        # Who said it is part of the claim, unless that is only "a study" or the source's own makers.
        is_generic = has_cue("source_noun", who) and all(name.keys <= anywhere for name in names)
        return is_generic or coverage(find_words(who), headings) == 1

    people = [name for name in find_names(context) if name.kind == "person" or len(name.keys) == 2]
    if len(people) == 1:
        claim = _PERSONAL_PRONOUN.sub(lambda _: people[0].span.of(context), claim)
    return bare_statement(claim, names_the_source)
