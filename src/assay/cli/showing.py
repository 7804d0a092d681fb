"""Verdicts and checks, laid out for a terminal."""

import sys
from collections.abc import Collection, Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from assay.checking.analyzer import title_of
from assay.checking.reports import tally
from assay.checking.results import CheckResult, Differences, Exploration, Finding, Judgement, LinkedReceipt
from assay.checking.single import VerifyResult
from assay.checking.socrates.records import PANELS, Panel
from assay.cli.terminal import console, is_unicode, printable
from assay.evidence.verdicts import Status
from assay.exports import wording
from assay.messages import Language, say

_COLOURS: dict[Status, str] = {
    "verified": "green",
    "distorted": "red",
    "context_missing": "yellow",
    "unverifiable": "blue",
}
_PLAIN_MARKS = str.maketrans("✓✗△│·•→", "+x!|-*>")
_GUTTER = 4
_LONGEST_ECHO = 6_000  # characters of a picture's text; an export shows any length


def show_check(
    result: CheckResult, hints: Sequence[tuple[str, str]] = (), shown: Collection[Panel] = ()
) -> None:
    """Print a check. The totals come last, where the eye is, and then `hints`: commands with their labels."""
    language = result.language
    blocks: list[RenderableType] = [_text(title_of(result.document), "bold")]
    if reader := result.document.read_by:
        caution = _text(say("export.read_by", language, name=reader), "yellow")
        read = result.document.text.splitlines() if len(result.document.text) <= _LONGEST_ECHO else []
        blocks.append(Group(caution, *(line for words in read for line in _behind("│ ", _text(words)))))
    blocks += [block for panel in PANELS if panel not in shown for block in _panel(result, panel)]
    if problems := wording.other_problems(result):
        blocks += [_heading("export.problems", language), _bullets(problems)]
    save = "hints.save", f"assay export {result.id} -o check.html"
    commands = Table.grid(padding=(0, 2))
    for key, command in (save, *hints):
        commands.add_row(_text(say(key, language), "dim"), Text(command, "cyan", overflow="fold"))
    _print([*blocks, Group(*_totals(result)), commands])


def show_panel(result: CheckResult, panel: Panel) -> None:
    """Print one part of a check."""
    _print(_panel(result, panel))


def show_verdict(result: VerifyResult) -> None:
    """Print the verdict on one claim."""
    lines = _verdict(result.claim, result, result.receipts, result.differences, result.language)
    problems = [problem.message for problem in result.problems if problem.message != result.explanation]
    _print([Group(*lines, *(_text(message, "dim") for message in problems))])


def counts(findings: Sequence[Finding]) -> Text:
    """Each status's symbol with its count."""
    return Text(" ").join(
        _text(f"{wording.SYMBOLS[status]}{count}", _COLOURS[status] if count else "dim")
        for status, count in tally(findings).items()
    )


def _panel(result: CheckResult, panel: Panel) -> Iterator[RenderableType]:
    language = result.language
    if panel == "sources":
        yield from (_finding(finding, language) for finding in result.verification.sources)
    elif panel == "views":
        yield from _views(result.exploration, language)
    elif result.analysis and result.analysis.detected_biases:
        yield _heading("export.instincts", language)
        for bias in result.analysis.detected_biases:
            name = _text(say(f"instincts.{bias.type}", language), "bold")
            yield _item("•", name, _text(bias.example, "italic"), _item("→", _text(bias.question), width=2))


def _finding(finding: Finding, language: Language) -> RenderableType:
    judgement, score = finding.verification, finding.trust_score
    lines = _verdict(finding.original_claim, judgement, finding.receipts, finding.differences, language)
    if score is not None:
        lines[0] += _text(f" · {say('hints.trust', language, score=score)}", "dim")
    if other := finding.elsewhere:
        lines.append(_text(f"{say('export.elsewhere', language)} {other.verification.explanation}"))
        lines += _passages(other.receipts, language)
    if finding.reader_note:
        lines.append(_text(f"{say('export.reader_note', language)} {finding.reader_note}"))
    reviews = [f"{wording.review_line(review, language)} {review.url}" for review in finding.fact_checks]
    lines += [_text(line, "dim") for line in (*wording.remarks(finding, language), *reviews)]
    return _item(str(finding.claim_id), *lines)


def _verdict(
    claim: str,
    judgement: Judgement,
    receipts: tuple[LinkedReceipt, ...],
    differences: Differences,
    language: Language,
) -> list[Text]:
    status, colour = judgement.status, _COLOURS[judgement.status]
    heading = _badge(status, language)
    if judgement.reasons:
        heading += _text(f" · {wording.reason_names(judgement, language)}", colour)
    lines = [heading, _highlighted(claim, differences.claim, colour)]
    if status != "verified" or judgement.explanation != say("verdicts.verified", language):
        lines.append(_text(judgement.explanation, colour))
    if receipts and status == "unverifiable":
        lines.append(_text(f"{wording.quote_label(status, language)}:", "dim"))
    return lines + _passages(wording.shown_receipts(judgement, receipts), language, differences.quote, colour)


def _passages(
    receipts: Sequence[LinkedReceipt],
    language: Language,
    spans: Iterable[tuple[int, int]] = (),
    colour: str = "",
) -> list[Text]:
    """Quotes behind a bar, and under each run of them the name of their source."""
    lines = []
    names = [wording.source_name(receipt, language) for receipt in receipts]
    for index, receipt in enumerate(receipts):
        lines += _behind("│ ", _highlighted(receipt.quote, () if index else spans, colour))
        if names[index + 1 : index + 2] != [names[index]]:
            lines += _behind("  ", _text(names[index], "dim"))
    return lines


def _behind(margin: str, text: Text) -> list[Text]:
    screen = console()
    width = max(20, screen.width - _GUTTER - len(margin) - 1)
    return [_text(margin, "dim") + line for line in text.wrap(screen, width)]


def _views(exploration: Exploration, language: Language) -> Iterator[RenderableType]:
    if exploration.perspectives or exploration.summary:
        yield Group(_heading("export.views", language), _text(exploration.summary, "dim"))
    for view in exploration.perspectives:
        lines: list[RenderableType] = [
            _text(wording.view_heading(view, language), "bold"),
            _text(view.main_claim),
        ]
        lines += [_bullets(view.key_points), _text(wording.source_name(view.source, language), "dim")]
        if against := view.contradicted_by:
            verdict = against.verification
            lines += [_badge(verdict.status, language) + _text(f" {verdict.explanation}")]
            lines += _passages(against.receipts, language)
        yield _item(str(view.id), *lines)
    if exploration.common_facts:
        name = _text(say("export.common_facts", language), "bold")
        yield Padding(Group(name, _bullets(exploration.common_facts)), (0, 0, 0, _GUTTER), expand=False)


def _totals(result: CheckResult) -> Iterator[Text]:
    language, coverage = result.language, result.coverage
    if result.status != "done":
        yield _text(say("export.unfinished", language), "yellow")
    if not coverage.checked:
        yield _text(result.verification.summary, "bold")
        return
    yield _text(say("check.coverage", language, checked=coverage.checked, total=coverage.total), "bold")
    yield Text("   ").join(
        _text(
            f"{wording.SYMBOLS[status]} {say(f'check.count_{status}', language, count=count)}",
            _COLOURS[status],
        )
        for status, count in tally(result.verification.sources).items()
        if count
    )
    yield _text(wording.backing_line(result) or "")
    if result.status == "done" and (left := coverage.total - coverage.checked):
        yield _text(say("hints.check_the_rest", language, count=left))


def _badge(status: Status, language: Language) -> Text:
    return _text(
        f"{wording.SYMBOLS[status]} {wording.status_name(status, language)}", f"bold {_COLOURS[status]}"
    )


def _highlighted(text: str, spans: Iterable[tuple[int, int]], colour: str) -> Text:
    return Text().join(
        Text(printable(piece.replace("\n", " ")), f"bold underline {colour}" if differs else "")
        for piece, differs in wording.pieces(text, spans)
    )


def _heading(key: str, language: Language) -> Text:
    return _text(say(key, language), "bold underline")


def _bullets(items: Iterable[str]) -> Group:
    return Group(*(_item("•", _text(item), width=2) for item in items))


def _item(label: str, *lines: RenderableType, width: int = _GUTTER) -> Table:
    """Lines that hang beside a label."""
    table = Table.grid()
    table.add_column(width=max(width, len(label) + 1), no_wrap=True)
    table.add_column(overflow="fold")
    table.add_row(_text(label, "dim"), Group(*lines))
    return table


def _text(words: str, style: str = "") -> Text:
    words = printable(words)
    return Text.assemble((words if is_unicode(sys.stdout.encoding) else words.translate(_PLAIN_MARKS), style))


def _print(blocks: Iterable[RenderableType]) -> None:
    screen = console()
    with screen.capture() as captured:
        for block in blocks:
            screen.print()
            screen.print(block)
    # Tables pad their lines, which shows in a file or a narrower window.
    print("\n".join(line.rstrip(" ") for line in captured.get().split("\n")).lstrip("\n"), end="")
