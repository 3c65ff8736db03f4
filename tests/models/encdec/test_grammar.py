import pytest

from models.encdec.grammar import Grammar
from models.encdec.lexicon import END
from models.encdec.source import path
from models.limits import Limits

PASSAGE = "残業はなく、最大300万人が使う「ハタラクノート」をReact Nativeで開発しています。"


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("最大300万人が使う「ハタラクノート」を開発するエンジニア募集", True),
        ("React Nativeで開発しませんか？", True),
        ("300万人が使う「ハタラクノート」を開発するエンジニア募集", False),
        ("「ハタラクノートを開発するエンジニア募集", False),
        ("Reactで開発するエンジニア募集", False),
        ("最大500万人が使うサービスを開発しませんか？", False),
        ("React Nativeで開発するませんか？", False),
        ("React Nativeで開発するエンジニアを募集を", False),
        ("最大300万人。エンジニア募集", False),
        ("React Nativeで開発するノートを募集", False),
        ("残業があるエンジニアを募集", False),
        ("React Nativeで開発する開発エンジニア募集", False),
    ],
)
def test_only_whole_true_connected_lines_can_be_written(bundled, line, allowed):
    network = bundled.network
    source = network.read("エンジニア", PASSAGE)
    grammar = Grammar(source, network.lexicon, bundled.connections, Limits())
    state = grammar.start
    for option in [*path(line, source, network.lexicon), END]:
        state = state and grammar.step(state, option)
    assert bool(state) == allowed
