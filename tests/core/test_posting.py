import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import EmptyPostingError, LongPostingError, NotJapaneseError, UserError
from core.posting import LONGEST_POSTING, read_posting
from core.text import normalise


def texts(body):
    return [sentence.text for sentence in read_posting(body).sentences]


def test_bullets_go_and_wrapped_lines_join():
    body = "■仕事内容\n・「挑戦しよう。」が合言葉です。私たちは、\n地域を支えます✨\n【歓迎】"
    assert texts(body) == ["仕事内容", "「挑戦しよう。」が合言葉です。", "私たちは、地域を支えます", "歓迎"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\ufeff" + "\u200b".join(text),
    ],
)
def test_the_way_that_text_was_saved_changes_nothing(sample, saved):
    assert texts(saved(sample)) == texts(sample)


@pytest.mark.parametrize(
    ("body", "error"),
    [
        (" \n\u3000", EmptyPostingError),
        ("We are hiring an engineer.", NotJapaneseError),
        ("我们正在招聘软件工程师。", NotJapaneseError),
        pytest.param("あ" * (LONGEST_POSTING + 1), LongPostingError, id="long"),
    ],
)
def test_what_is_not_a_posting_is_refused(body, error):
    with pytest.raises(error):
        read_posting(body)


@given(st.text(st.characters() | st.sampled_from("あのをｶﾞ営業。、「」■𠮷😀 \n"), max_size=80))
def test_a_span_covers_its_sentence_in_the_users_text(text):
    try:
        posting = read_posting("はじめに。\n" + text)
    except UserError:
        return
    for sentence in posting.sentences:
        covered = normalise(posting.original[slice(*posting.span([sentence]))])
        assert "".join(sentence.text.split()) in "".join(covered.split())
