import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.checks import Checker
from core.media import media, rules


def found(line, medium="free", **context):
    return [(one.kind, line[slice(*one.span)], one.replacement) for one in Checker(media()[medium], **context)(line)]


@pytest.mark.parametrize(
    ("line", "finding"),
    [
        ("𠮷野の営業マン募集", ("gender", "営業マン", "営業スタッフ")),
        ("ｶﾞｰﾄﾞﾏﾝ募集", ("gender", "ｶﾞｰﾄﾞﾏﾝ", "警備員")),
        ("看護婦を募集", ("gender", "看護婦", "看護師")),
        ("主婦歓迎の職場", ("gender", "主婦歓迎", "主婦・主夫歓迎")),
        ("２０代歓迎！", ("age", "２０代歓迎", "")),
        ("20代の法人営業を募集", ("age", "20代", "")),
        ("若手エンジニア募集", ("age", "若手", "")),
        ("外国人エンジニア募集", ("nationality", "外国人", "")),
        ("35歳以下の方", ("age", "35歳以下", "")),
        ("日本人のみ募集", ("nationality", "日本人のみ", "")),
        ("シェアＮｏ．１の会社", ("claim", "Ｎｏ．１", "")),
    ],
)
def test_unlawful_wording_is_marked_in_any_width(line, finding):
    assert found(line) == [finding]


@pytest.mark.parametrize(
    "line",
    [
        "ヒューマンスキルを磨く",
        "マンション営業",
        "学生歓迎",
        "主婦・主夫歓迎",
        "世界一周の旅",
        "在宅医療を支える",
        "女性向けアプリの開発",
        "20代向けアプリ開発者募集",
        "若手育成担当を募集",
        "外国人支援スタッフ募集",
        "20代の転職を支える営業募集",
    ],
)
def test_harmless_text_is_left_alone(line):
    assert found(line, "wantedly") == []


def test_facts_and_claims_need_the_posting():
    posting = "社員15名、利用者1,000社。Pythonで開発。シェアNo.1。"
    assert found("1000社が使うNo.1をpythonで", posting=posting) == []
    assert found("シェアNo.1の会社", posting="社員15名。") == [("claim", "No.1", "")]
    assert [text for _, text, _ in found("大阪の5名でRubyを", posting=posting)] == ["大阪", "5名", "Ruby"]


def test_each_medium_has_its_own_rules_and_way_of_counting():
    assert [kind for kind, *_ in found("【急募】未経験OK", "wantedly")] == [
        "decoration",
        "urgency",
        "decoration",
        "conditions",
    ]
    assert found("【急募】未経験OK", "job-board") == []
    assert found("あ" * 14 + "AB", "search-ads") == []
    assert found("あ" * 14 + "ABC", "search-ads") == [("length", "C", "")]


def test_banned_words_are_words_and_other_clients_lines_are_taken():
    assert found("アットホームなホーム", banned=["ｱｯﾄﾎｰﾑ"]) == [("banned", "アットホーム", "")]
    assert found("マンション", banned=["マン"]) == []
    assert found("地域の暮らしを支える介護職募集！", used=["地域の暮らしを支える介護職を募集"])[0][0] == "used"


def test_every_rule_names_its_source():
    assert all(rule.source and rule.reason for rule in rules())


@given(st.text(st.characters() | st.sampled_from("営業マンｶﾞ１5名No.急募"), max_size=60), st.sampled_from(list(media())))
def test_findings_lie_inside_any_line(line, medium):
    for finding in Checker(media()[medium], "営業の仕事です", ["営業", "("])(line):
        assert 0 <= finding.span[0] <= finding.span[1] <= len(line)
