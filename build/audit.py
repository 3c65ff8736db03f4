"""Check the corpus: `python -m build.audit`. It exits with 1 if any copy has a fault."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from core import corpus
from core.checks import Checker
from core.media import media
from models.copy import Lesson
from models.words import join, tag

SHORTEST, LONGEST = 10, 45
OVERUSED = 0.01
"""The share of copy from which two neighbouring content words are a habit."""


def faults(lessons: Sequence[Lesson]) -> Iterator[tuple[str, str]]:
    """Each fault's kind, and the text that has it."""
    for passage, count in Counter((lesson.role, lesson.passage) for lesson in lessons).items():
        if count > 1:
            yield "duplicate", passage[1]
    for lesson in lessons:
        check = Checker(media()["free"], f"{lesson.role}\n{lesson.passage}")
        for text, count in Counter(copy.text for copy in lesson.copies).items():
            kinds = {finding.kind for finding in check(text)}
            kinds |= {"length"} if not SHORTEST <= len(text) <= LONGEST else set()
            kinds |= {"duplicate"} if count > 1 else set()
            yield from ((kind, text) for kind in sorted(kinds))


def habits(lessons: Sequence[Lesson]) -> dict[str, float]:
    """The phrases that the most copy adds to its passage, and their shares."""
    counts: Counter[str] = Counter()
    for lesson in lessons:
        for copy in lesson.copies:
            words = tag(copy.text)
            places = [index for index, word in enumerate(words) if word.is_content and word.text not in lesson.role]
            counts.update({join(words[left : right + 1]) for left, right in pairwise(places)})
    total = sum(len(lesson.copies) for lesson in lessons)
    return {phrase: count / total for phrase, count in counts.most_common(5)}


def main() -> int:
    lessons = corpus.lessons()
    found = list(faults(lessons)) + [("overused", text) for text, share in habits(lessons).items() if share > OVERUSED]
    for kind, text in found:
        print(kind, text)
    copies = sum(len(lesson.copies) for lesson in lessons)
    print(f"{len(lessons)} passages, {copies} copies, {len(corpus.documents())} postings, {len(found)} faults")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
