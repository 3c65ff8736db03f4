"""The forms that copy may give a verb or an adjective of its passage."""

from functools import lru_cache

from models.words import Word

FORMS = ("", "終止形", "連用形", "連用形-音便", "未然形", "意志推量形", "可能", "可能-連用形")
_KANA = "かきくけこ がぎぐげご さしすせそ たちつてと なにぬねの ばびぶべぼ まみむめも らりるれろ わいうえお"
_ROWS = {row[2]: row for row in _KANA.split()}
_EUPHONIC = dict(zip("くぐすつぬぶむるう", "いいしっんんんっっ", strict=True))
_SURU = {"終止形": "する", "連用形": "し", "意志推量形": "しよう"}


def inflections(word: Word) -> dict[str, str]:
    """Each spelling of the word and its form; empty for a word that does not inflect."""
    return {} if word.is_function else _inflect(word.base, word.conjugation)


@lru_cache(maxsize=16384)
def _inflect(base: str, conjugation: str) -> dict[str, str]:
    stem, last = base[:-1], base[-1:]
    if conjugation.startswith("五段") and last in _ROWS:
        a, i, _, e, o = tuple(_ROWS[last])
        euphonic = "っ" if base.endswith(("行く", "いく")) else _EUPHONIC[last]
        endings = [last, i, euphonic, a, o + "う", e + "る", e]
        # Reversed, so that of two forms spelled alike (話し) the earlier one stays.
        return {stem + ending: form for ending, form in reversed(list(zip(endings, FORMS[1:], strict=True)))}
    if conjugation.startswith(("上一段", "下一段")):
        return {base: "終止形", stem: "連用形", stem + "よう": "意志推量形"}
    if conjugation == "サ行変格" and base.endswith("する"):
        return {base[:-2] + ending: form for form, ending in _SURU.items()}
    if conjugation == "形容詞" and base != "いい":
        return {base: "終止形", stem + "く": "連用形"}
    return {}


def word_class(word: Word, text: str | None = None) -> str:
    """What decides the words that may follow `word` when it is spelled `text`."""
    text = text or word.text
    if word.is_function or "非自立" in word.pos:
        return text
    if not word.conjugation:
        return word.pos
    form = inflections(word).get(text) or word.form
    if form.startswith("可能"):
        return "動詞-一段-" + ("終止形" if form == "可能" else "連用形")
    if word.conjugation == "形容詞":
        return f"形容詞-{form}"
    if form == "連用形-音便":
        return f"動詞-音便-{'濁' if word.base[-1] in 'ぐぬぶむ' else '清'}"
    plain = word.conjugation.startswith("五段") and not word.base.endswith("す")
    return f"動詞-{'五段' if plain else '一段'}-{form}"
