"""The engine with the model that ships."""

import socket
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine import suggest
from core.errors import ConflictError, NoCopyError, NoFigureError, RequiredMissingError, RequiredTooLongError
from core.evaluation import GENERIC_LINE
from core.insight import measure, shades
from core.media import media
from core.posting import read_posting
from core.request import Generator, HeadlineMethod, Request
from models.copy import Style
from models.rouge import rouge_l, tokens

CARE = """数ある求人の中からご覧いただき、ありがとうございます！
職種：介護スタッフ
築90年の蔵を改装した定員12名のデイサービスで、利用者さんと梅干しや味噌を仕込んでいます。
記録は音声入力なので、残業はありません。
以前は離職率が30%でしたが、いまは5年続けて退職者がいません。
資格の取得費用は会社が全額負担し、先輩が3か月間そばで教えます。
〒100-0001 東京都千代田区千代田1-1
応募方法：履歴書をお送りください。お気軽にご応募ください。"""


def lines(model, posting, **wishes):
    return [one.text for one in suggest(model, posting, Request(**wishes)).candidates]


def test_the_default_list(bundled, posting, monkeypatch):
    monkeypatch.delattr(socket, "socket")
    suggestion = suggest(bundled, posting, Request())
    texts = [one.text for one in suggestion.candidates]
    assert len(texts) == 10
    assert not suggestion.thin
    assert suggestion == suggest(bundled, posting, Request())
    assert len({one.evidence for one in suggestion.candidates[:5]}) >= 3
    assert all(posting.original[slice(*one.span)] == one.evidence for one in suggestion.candidates)
    assert not any(map(Request().checker(posting.text), texts))
    assert all(rouge_l(tokens(one), tokens(other)) < 75 for one, other in combinations(texts, 2))


@pytest.mark.parametrize("generator", Generator)
def test_each_generator_answers_alone(bundled, posting, generator):
    candidates = suggest(bundled, posting, Request(generators=(generator,))).candidates
    assert [one.generator for one in candidates] == [generator] * 10


@pytest.mark.parametrize("method", [HeadlineMethod.WORDS, HeadlineMethod.TF_IDF, HeadlineMethod.LEAD])
def test_the_second_papers_own_methods_answer(bundled, method):
    assert 16 <= len(lines(bundled, read_posting(CARE), headlines=method)[0]) <= 37


def test_greetings_addresses_and_steps_never_become_copy(bundled):
    suggestion = suggest(bundled, read_posting(CARE), Request(count=20, medium=media()["job-board"]))
    assert suggestion.role == "介護スタッフ"
    for one in suggestion.candidates:
        assert not any(word in one.evidence for word in ("ご覧", "千代田", "応募"))


@pytest.mark.parametrize(
    ("wishes", "holds"),
    [
        ({"max_chars": 18}, lambda text: len(text) <= 18),
        ({"medium": media()["search-ads"]}, lambda text: len(text.encode("cp932")) <= 30),
        ({"include": ("味噌",)}, lambda text: "味噌" in text),
        ({"exclude": ("募集", "利用者")}, lambda text: "募集" not in text and "利用者" not in text),
        ({"style": Style.QUESTION}, lambda text: "？" in text),
        ({"style": Style.FIGURE, "medium": media()["job-board"]}, lambda text: any(map(str.isdigit, text[:5]))),
        ({"opening": "梅干しを"}, lambda text: text.startswith("梅干しを")),
        ({"role": "ケア職", "style": Style.RECRUITING}, lambda text: "ケア職" in text),
    ],
)
def test_the_search_obeys_and_the_list_stays_full(bundled, wishes, holds):
    found = lines(bundled, read_posting(CARE), **wishes)
    assert len(found) == 10
    assert all(map(holds, found))


def test_more_is_new_and_a_selection_is_the_subject(bundled):
    posting, start = read_posting(CARE), CARE.index("資格")
    first = lines(bundled, posting)
    more = suggest(bundled, posting, Request(count=5, shown=tuple(first), focus=(start, start + 5))).candidates
    assert [one.span[0] for one in more] == [start] * 5
    assert not {one.text for one in more} & set(first)


@pytest.mark.parametrize(
    ("wishes", "error"),
    [
        ({"include": ("味噌",), "exclude": ("味噌",)}, ConflictError),
        ({"include": ("未経験",)}, ConflictError),
        ({"include": ("デイサービス", "介護スタッフ"), "max_chars": 10}, RequiredTooLongError),
        ({"include": ("Kubernetes",)}, RequiredMissingError),
        ({"style": Style.FIGURE, "focus": (0, 5)}, NoFigureError),
    ],
)
def test_an_impossible_request_names_its_conflict(bundled, wishes, error):
    with pytest.raises(error):
        lines(bundled, read_posting(CARE), **wishes)


@pytest.mark.parametrize("before", ["若手", "外国人", "弊社", "将来"])
def test_what_describes_the_staff_is_no_part_of_the_role(bundled, before):
    posting = read_posting(f"一緒に働く{before}エンジニアを募集しています。")
    assert bundled.reader.roles(posting.sentences)[0] == "エンジニア"


def test_a_thin_posting_is_called_thin(bundled):
    assert suggest(bundled, read_posting("倉庫で荷物を仕分ける作業スタッフを募集しています。"), Request()).thin


def test_distinctiveness_prefers_a_lines_own_posting(bundled, posting):
    care, line = read_posting(CARE), "築90年の蔵で、利用者さんと味噌を仕込む介護スタッフ募集"
    assert measure(bundled, care, line).distinctiveness > 70
    assert measure(bundled, posting, line).distinctiveness < 30
    assert measure(bundled, care, GENERIC_LINE).distinctiveness < 30


def test_shades_lie_on_words(bundled):
    text = "😀𠮷\r\n" + CARE
    weights = {text[start:end]: weight for start, end, weight in shades(bundled, read_posting(text))}
    assert weights["味噌"] > weights["応募"]


@settings(max_examples=12)
@given(st.lists(st.text(max_size=6) | st.sampled_from([*CARE.split("、"), "「", "No.1", "営業マン", "\n"]), max_size=6))
def test_no_text_crashes_the_engine_or_gets_a_line_with_a_finding(bundled, parts):
    posting = read_posting("あたらしい仕事のおはなしです" + "".join(parts))
    try:
        found = lines(bundled, posting, count=3)
    except NoCopyError:
        return
    assert not any(map(Request().checker(posting.text), found))
