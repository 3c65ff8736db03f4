"""The corpus's postings and titles as a table of pairs: `python -m build.pairs OUT.jsonl [--count N]`."""

import argparse
import json
import random
from itertools import cycle, islice
from pathlib import Path

from core import corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, help="past the corpus's size, postings come again with shuffled sentences")
    options, chance, documents = parser.parse_args(), random.Random(0), corpus.documents()
    chance.shuffle(documents)
    with options.out.open("x", encoding="utf-8") as file:
        for number, document in enumerate(islice(cycle(documents), options.count or len(documents))):
            lines = [sentence.text for sentence in document.sentences]
            if number >= len(documents):
                chance.shuffle(lines)
            row = {"body": "\n".join(lines), "copy": document.title, "group": str(number % len(documents))}
            print(json.dumps(row, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main()
