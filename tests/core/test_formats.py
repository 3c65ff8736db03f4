import io
import unicodedata
import zipfile
from html import escape

import docx
import pypdfium2
import pytest
from PySide6.QtGui import QFont, QPdfWriter, QTextDocument

from core import errors
from core.files import LARGEST_POSTING
from core.formats import LARGEST_DOCUMENT_TEXT, read_posting_file
from core.posting import read_posting
from models.headline.categories import Categories
from models.headline.importance import MARKUP_FEATURES, Statistics, features, words_of


def sentences_in(path):
    return [sentence.text for sentence in read_posting(read_posting_file(path)).sentences]


@pytest.fixture
def clean(posting):
    return [sentence.text for sentence in posting.sentences]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("text", ["髙い技術を①から学べます。", "営業です"])
def test_text_reads_the_same_in_each_encoding(tmp_path, encoding, text):
    (path := tmp_path / "求人.txt").write_text(text, encoding=encoding)
    assert read_posting_file(path) == text


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("の", "の\u200b").replace("ス", "ｽ"),
    ],
)
def test_untidy_text_gives_the_same_sentences(tmp_path, sample, clean, change):
    (path := tmp_path / "求人.txt").write_bytes(change(sample).encode())
    assert sentences_in(path) == clean


@pytest.mark.parametrize("width", range(22, 36))
def test_lines_broken_at_a_margin_are_joined_and_spans_point_at_the_broken_text(sample, posting, width):
    broken = "\n".join(line[at : at + width] for line in sample.splitlines() for at in range(0, len(line), width))
    found = read_posting(broken)
    assert [one.text for one in found.sentences] == [one.text for one in posting.sentences]
    for ours, theirs in zip(found.sentences, posting.sentences, strict=True):
        assert broken[slice(*found.span([ours]))].replace("\n", "") == sample[slice(*posting.span([theirs]))]


def test_a_list_of_even_lines_is_not_joined():
    lines = [f"・{name}を使った業務システムの設計と開発の経験が三年以上ある方" for name in "甲乙丙丁戊"]
    assert len(read_posting("\n".join(lines)).sentences) == 5


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc-jp"])
def test_a_saved_page_loses_its_navigation_and_scripts(tmp_path, sample, clean, encoding):
    body = "".join(f"<p>\n  {escape(line[:5])}\n{escape(line[5:])}</p>" for line in sample.splitlines())
    page = f"""<meta charset={encoding}><title>題</title><header>ログイン</header><nav>求人を探す</nav>
        <script>var a = "変数です";</script><!-- 注記です -->{body}<footer>利用規約はこちら</footer>"""
    (path := tmp_path / "page.HTML").write_bytes(page.encode(encoding, "xmlcharrefreplace"))
    assert sentences_in(path) == clean


def test_headings_emphasis_and_links_reach_the_svm(tmp_path, documents):
    page = "<h2>仕事</h2><p>毎年<b>300</b>名の<ruby>園児<rt>えんじ</rt></ruby>が<a href=/x>農園</a>に来ます。</p>"
    (path := tmp_path / "page.html").write_text(page, encoding="utf-8")
    posting = read_posting(read_posting_file(path))
    assert posting.sentences[1].text == "毎年300名の園児が農園に来ます。"
    assert posting.sentences[1].emphasis == "300"
    posting = read_posting("# 仕事\n**園児**が[農園](…)に来ます。")
    rows = features(posting.sentences, Statistics.count(documents[:3]), Categories({})).toarray()[:, -MARKUP_FEATURES:]
    marked = {word.text: row.tolist() for word, row in zip(words_of(posting.sentences), rows, strict=True) if row.any()}
    assert marked == {"仕事": [1, 0, 0], "園児": [0, 1, 0], "農園": [0, 0, 1]}


def test_a_word_file_gives_its_paragraphs_and_tables(tmp_path, sample, clean):
    document, (*lines, last) = docx.Document(), sample.strip().splitlines()
    for line in lines:
        paragraph = document.add_paragraph()
        paragraph.add_run(line[:4]).bold = True
        paragraph.add_run(line[4:])
    document.add_table(1, 1).cell(0, 0).text = last
    document.save(path := tmp_path / "求人.docx")
    assert sentences_in(path) == clean


@pytest.mark.parametrize("size", [11, 14, 18])
def test_a_pdf_gives_the_same_sentences(qapp, tmp_path, sample, clean, size):
    document = QTextDocument(sample)
    document.setDefaultFont(QFont("Noto Sans CJK JP", size))
    document.print_(QPdfWriter(str(path := tmp_path / "求人.pdf")))
    assert sentences_in(path) == clean


def blank_pdf(pages):
    document, data = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(pages):
        document.new_page(100, 100)
    document.save(data)
    return data.getvalue()


def locked_pdf():
    secret = b"<" + b"ab" * 32 + b">"
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -1/O%b/U%b>>/Root" % (secret, secret)
    return blank_pdf(1).replace(b"/Root", lock)


def archive(size):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("word/document.xml", b" " * size)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "error"),
    [
        ("a.txt", lambda: b"\x89PNG\r\n\x1a\n\x81\x00\x81", errors.NotTextError),
        ("a.txt", lambda: blank_pdf(1), errors.NotTextError),
        ("a.txt", lambda: b"a" * (LARGEST_POSTING + 1), errors.LargeFileError),
        ("a.pdf", lambda: "求人です".encode(), errors.WrongFormatError),
        ("a.pdf", lambda: blank_pdf(1), errors.ScannedPdfError),
        ("a.pdf", lambda: blank_pdf(101), errors.LongPdfError),
        ("a.pdf", locked_pdf, errors.LockedFileError),
        ("a.docx", lambda: b"text", errors.WrongFormatError),
        ("a.docx", lambda: archive(10), errors.WrongFormatError),
        ("a.docx", lambda: archive(LARGEST_DOCUMENT_TEXT + 1), errors.LargeUnpackedError),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(60), errors.OldOrLockedError),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, make, error):
    (path := tmp_path / name).write_bytes(make())
    with pytest.raises(error, match=name):
        read_posting_file(path)
