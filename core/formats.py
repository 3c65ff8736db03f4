"""A posting's text from the file that it came in."""

import io
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import reduce
from itertools import groupby
from pathlib import Path
from typing import Any

from core.errors import LockedFileError, LongPdfError, ScannedPdfError, WrongFormatError
from core.files import LARGEST_DOCUMENT, LARGEST_POSTING, MEGABYTE, decode, read_bytes, refuse_bomb
from core.layout import BULLET, joint
from core.posting import refuse_long

LARGEST_PAGE = 10 * MEGABYTE
LARGEST_DOCUMENT_TEXT = 20 * MEGABYTE
"""Of the XML inside a Word file."""
MOST_PAGES = 100
NEAREST_MARGIN = 0.8
"""Of a page's width. Lines that all end before it are short, not wrapped."""

_NOT_CONTENT = (
    "//head|//script|//style|//noscript|//template|//nav|//footer|//aside|//button|//select|//svg|//rt|//rp"
    "|//header[not(ancestor::main|ancestor::article|ancestor::section)]|//*[@hidden or @aria-hidden='true']"
    "|//*[@role='navigation' or @role='banner' or @role='contentinfo']"
)
_BLOCKS = "p div br li dt dd tr td th section article blockquote pre figcaption h1 h2 h3 h4 h5 h6".split()
_BREAK = "\ue000"


def read_posting_file(path: Path) -> str:
    """Headings, emphasis and links are kept as `# heading`, `**emphasis**` and `[link](…)`."""
    read, largest = _READERS.get(path.suffix.lower(), (decode, LARGEST_POSTING))
    return refuse_long(read(read_bytes(path, largest), path))


def _html(data: bytes, path: Path) -> str:
    from lxml import etree, html

    text = decode(data, path, "euc_jp").replace(_BREAK, "")
    try:
        page = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8", remove_comments=True))
    except etree.ParserError:
        return ""
    for element in page.xpath(_NOT_CONTENT):
        if element.getparent() is not None:
            element.drop_tree()
    page = next(iter(page.xpath("//main[normalize-space()]")), page)
    walk = etree.iterwalk(page, ("start", "end"))
    refuse_long("".join(page.text_content().split()))
    marked = "".join(_html_part(element, opens=event == "start") for event, element in walk)
    lines = (" ".join(reduce(_run_on, map(str.strip, line.splitlines()), "").split()) for line in marked.split(_BREAK))
    return "\n".join(line for line in lines if line.strip("#・ "))


def _run_on(text: str, more: str) -> str:
    return text + joint(text, more) + more


def _html_part(element: Any, *, opens: bool) -> str:
    """What an element's start or end adds to the text."""
    tag, text = element.tag, (element.text if opens else element.tail) or ""
    if next(element.iterancestors("pre"), None) is not None or (opens and tag == "pre"):
        text = text.replace("\n", _BREAK)
    if tag in _BLOCKS:
        return _BREAK + opens * ("# " if tag[0] == "h" else "・" if tag == "li" else "") + text
    if tag in ("b", "strong", "em", "mark", "a") and not len(element) and element.text_content().strip():
        return (("[" if opens else "](…)") if tag == "a" else "**") + text
    return text


def _word(data: bytes, path: Path) -> str:
    import docx

    refuse_bomb(data, path, "Word (.docx)", LARGEST_DOCUMENT_TEXT)
    try:
        body = docx.Document(io.BytesIO(data)).element.body
    except Exception as error:
        raise WrongFormatError(path=path, kind="Word (.docx)") from error
    # Tables and text boxes too. Word stores each text box twice, once as a fallback.
    paragraphs = body.xpath(".//w:p[not(ancestor::*[local-name()='Fallback'])]")
    return "\n".join(filter(None, ("".join(_runs(paragraph)) for paragraph in paragraphs)))


def _runs(paragraph: Any) -> Iterator[str]:
    """Without deleted text and furigana."""
    runs = paragraph.xpath("(.|./w:hyperlink|./w:ins|./w:smartTag|./w:sdt/w:sdtContent|./w:r/w:ruby/w:rubyBase)/w:r")
    for bold, alike in groupby(runs, lambda run: bool(run.xpath("w:rPr/w:b[not(@w:val='0' or @w:val='false')]"))):
        text = "".join(run.text for run in alike)
        yield f"**{text}**" if bold and text.strip() and "\n" not in text else text


def _pdf(data: bytes, path: Path) -> str:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MOST_PAGES:
                raise LongPdfError(path=path, pages=len(document), limit=MOST_PAGES)
            text = ""
            for page in document:
                text = refuse_long(text + _page_text(page))
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise LockedFileError(path=path) from error
        raise WrongFormatError(path=path, kind="PDF") from error
    if not any(map(str.isalpha, text)):
        raise ScannedPdfError(path=path)
    return text.strip()


def _page_text(page: Any) -> str:
    """A line that reaches the right margin runs on into the next."""
    characters, place = page.get_textpage(), 0
    lines: list[tuple[str, float, float, float]] = []
    for line in refuse_long(characters.get_text_range()).split("\r\n"):
        if line.strip():
            last = min(place + len(line.rstrip()), characters.count_chars()) - 1
            _, bottom, right, top = characters.get_charbox(last, loose=True)
            lines.append((line.strip(), bottom, right, top))
        place += len(line) + 2
    margin = max([NEAREST_MARGIN * page.get_width(), *(right for _, _, right, _ in lines)])
    text, runs_on = "", False
    for line, bottom, right, top in lines:
        text = _run_on(text, line) if runs_on and not BULLET.match(line) else f"{text}\n{line}"
        runs_on = margin - right < 2 * (top - bottom) and line[-1] not in "。！？"
    return text


_READERS: dict[str, tuple[Callable[[bytes, Path], str], int]] = {
    ".html": (_html, LARGEST_PAGE),
    ".htm": (_html, LARGEST_PAGE),
    ".docx": (_word, LARGEST_DOCUMENT),
    ".pdf": (_pdf, LARGEST_DOCUMENT),
}
POSTING_FILES = (".txt", ".md", *_READERS)
