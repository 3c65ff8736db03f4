"""The commands that write and check copy. Each imports the engine only once its input has been accepted."""

import json
from argparse import Namespace
from functools import partial

from app.cli.console import model_folder, model_of, progress, read, request_of, rules_of, say
from core.batch import refuse_output, run_batch
from core.checks import refuse_long_line
from core.errors import EmptyLineError
from core.posting import read_posting
from core.request import THIN_ADVICE
from core.tables import read_table


def suggest(options: Namespace) -> int:
    request = request_of(options)
    posting = read_posting(read(options.file))
    from core import engine

    suggestion = engine.suggest(model_of(options), posting, request)
    if options.json:
        print(json.dumps(suggestion.as_json(), ensure_ascii=False))
    else:
        say(f"Role: {suggestion.role or 'not found; set it with --role'}")
        say("Rank, score, distinctiveness, generator, copy:")
        for rank, one in enumerate(suggestion.candidates, 1):
            print(f"{rank:>2}  {one.score:3.0f}  {one.distinctiveness:3}  {one.generator:<8}  {one.text}")
    if suggestion.thin:
        say(THIN_ADVICE)
    return 0


def batch(options: Namespace) -> int:
    request, rows = request_of(options), read_table(options.table, ["body"], dict(options.column)).rows
    refuse_output(options.out, overwrite=options.overwrite)
    from core import engine

    writer, failed = partial(engine.suggest, model_of(options)), 0
    results = run_batch(writer, rows, request, str(model_folder(options)), options.out, overwrite=options.overwrite)
    for number, result in enumerate(results, 1):
        if "error" in result:
            failed += 1
            say(f"Row {number}: {result['error']}")
        progress(f"{number}/{len(rows)}")
    say(f"Wrote {len(rows)} rows to {options.out}" + (f"; {failed} failed." if failed else "."))
    return 2 if failed else 0


def check(options: Namespace) -> int:
    line = (read("-") if options.text == "-" else options.text).strip()
    if not line:
        raise EmptyLineError
    posting = read_posting(read(options.posting)).text if options.posting else ""
    findings = rules_of(options).checker(posting)(refuse_long_line(line))
    if options.json:
        print(json.dumps({"findings": [finding.as_json(line) for finding in findings]}, ensure_ascii=False))
    for finding in () if options.json else findings:
        advice = f" Try “{finding.replacement}”." if finding.replacement else ""
        print(f"{finding.kind}: “{line[slice(*finding.span)]}” {finding.reason}{advice}")
    return int(bool(findings))
