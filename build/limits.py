"""Refusals past each limit, under a cap on memory and time, and the cost of ten times the input."""

import resource
import subprocess
import sys
import time
import tracemalloc
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from core import corpus, engine, files, formats, tables
from core.model import load_model
from core.paths import BUNDLED_MODEL
from core.posting import LONGEST_POSTING, read_posting
from core.request import Request

MEMORY_CAP, SECONDS_CAP = 1000 * files.MEGABYTE, 10


def oversized(folder: Path) -> Iterator[Path]:
    sizes = {"big.txt": files.LARGEST_POSTING, "big.html": formats.LARGEST_PAGE, "big.pdf": files.LARGEST_DOCUMENT}
    for name, size in (sizes | {"big.csv": files.LARGEST_TABLE}).items():
        with (folder / name).open("wb") as file:
            file.truncate(size + 1)
    (folder / "long.txt").write_text("あ" * (LONGEST_POSTING + 1), encoding="utf-8")
    (folder / "long.html").write_text("<p>求人です。</p>" * LONGEST_POSTING, encoding="utf-8")
    (folder / "long.csv").write_text("body\n" + "あ\n" * (tables.MOST_ROWS + 1), encoding="utf-8")
    for name, size in (("bomb.docx", formats.LARGEST_DOCUMENT_TEXT), ("bomb.xlsx", files.LARGEST_TABLE)):
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("document.xml", bytes(size + 1))
    document = pypdfium2.PdfDocument.new()
    for _ in range(formats.MOST_PAGES + 1):
        document.new_page(100, 100)
    document.save(folder / "long.pdf")
    yield from sorted(folder.iterdir())


def time_refusals() -> None:
    with TemporaryDirectory() as folder:
        for path in oversized(Path(folder)):
            arguments = ["batch", path.name, "out.csv"] if path.suffix in tables.TABLES else ["suggest", path.name]
            start = time.perf_counter()
            done = subprocess.run(
                [str(Path(sys.executable).with_name("tsukami")), *arguments],
                cwd=folder,
                capture_output=True,
                text=True,
                check=False,
                timeout=SECONDS_CAP,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
            )
            print(f"{path.name}: exit {done.returncode} in {time.perf_counter() - start:.2f} s. {done.stderr.strip()}")


def time_growth() -> None:
    model = load_model(BUNDLED_MODEL)
    text = "\n".join(sentence.text for one in corpus.documents("*-01") for sentence in one.sentences)
    for size in (1000, LONGEST_POSTING // 10, LONGEST_POSTING):
        start = time.perf_counter()
        engine.suggest(model, read_posting(text[:size]), Request())
        seconds = time.perf_counter() - start
        tracemalloc.start()
        engine.suggest(model, read_posting(text[:size]), Request())
        print(f"{size:,} characters: {seconds:.1f} s, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB outside torch")
        tracemalloc.stop()


if __name__ == "__main__":
    time_refusals()
    time_growth()
