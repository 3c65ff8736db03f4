from hypothesis import given
from hypothesis import strategies as st

from core import engine, ranking
from core.request import Candidate, Generator, Request, Suggestion
from core.steering import Steering
from core.taste import Taste
from models.copy import Style, style_of

INVITATIONS = ["古民家で働きませんか？", "畑仕事を楽しみませんか？", "地域の暮らしを支えませんか？"]
CALLS = ["古民家で働く介護スタッフ募集", "畑仕事を楽しむ介護スタッフ募集", "地域を支える介護スタッフ募集"]


def test_taste_belongs_to_one_client_and_can_be_reset(library):
    client, other = library.clients.save("甲社"), library.clients.save("乙社")
    lines = [Candidate(text, 50, 50, Generator.ENCDEC, style_of(text), "", (0, 0)) for text in INVITATIONS + CALLS]
    posting = library.add_finished("本文です", client, Steering(), Suggestion("介護スタッフ", tuple(lines), False))
    for draft in library.drafts.on_desk(posting):
        library.drafts.change(draft.id, rating=1 if draft.text in INVITATIONS else -1)
    assert library.request(Steering(), client).taste.style == Style.INVITATION
    assert library.drafts.taste(other) == library.drafts.taste(None) == Taste()
    library.drafts.reset_taste(client)
    assert library.drafts.taste(client) == Taste()
    assert all(draft.rating for draft in library.drafts.on_desk(posting))


def test_a_few_ratings_reorder_a_new_list(bundled, posting):
    taste = Taste.learn([(text, "介護スタッフ", 1 if text in INVITATIONS else -1) for text in INVITATIONS + CALLS])
    plain, tuned = (engine.suggest(bundled, posting, Request(taste=one)).candidates[:5] for one in (Taste(), taste))
    assert sum(one.style == Style.INVITATION for one in tuned) > sum(one.style == Style.INVITATION for one in plain)


@given(st.lists(st.tuples(st.floats(0, 100), st.floats(-5, 5), st.booleans()), min_size=1))
def test_taste_never_lifts_a_doubtful_line(lines):
    scores, liking, sound = zip(*lines, strict=True)
    for before, after, safe in zip(scores, ranking.with_taste(scores, liking, sound), sound, strict=True):
        assert after >= before if safe else after == before
