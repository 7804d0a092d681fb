import textwrap
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest

from assay.sources.readers.reading import read_bytes
from tests.support.documents import lines_at, pdf, saved, text_at
from tests.support.programs import require_program

FIRST = (
    "The harbour authority counted 41,300 passengers on the night ferry last year, which was more than in "
    "any "
    "year since the crossing opened, and it expects the number to grow again when the second pier is "
    "finished."
)
SECOND = (
    "Freight fell by 12% over the same period because the largest customer moved its cold store inland, and "
    "the authority has not yet found another firm that is willing to take over the lease on the same terms."
)
TABLE = [("Route", "Journeys", "On time"), ("North loop", "1,100", "84%"), ("Old town", "950", "71%")]
ROWS = ["Route: North loop; Journeys: 1,100; On time: 84%.", "Route: Old town; Journeys: 950; On time: 71%."]


def lines(data):
    return read_bytes(data).text.split("\n")


def cells(rows, top=700):
    return "".join(
        text_at(80 + 120 * column, top - 20 * row, text)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    )


def rules(xs, ys):
    level = "".join(f"72 {y} m 432 {y} l " for y in ys)
    return level + "".join(f"{x} {ys[0]} m {x} {ys[-1]} l " for x in xs) + "S\n"


def test_a_pdf_is_known_by_its_bytes_whatever_its_name_and_type():
    data = pdf(lines_at(72, 700, textwrap.wrap(FIRST, 80)))
    assert read_bytes(data, url="https://example.org/get?id=7", content_type="text/html").text == FIRST


def test_a_sentence_runs_across_pages_past_running_heads_and_each_word_keeps_its_page():
    wrapped = textwrap.wrap(FIRST, 60)
    pages = [
        text_at(72, 760, "Harbour review") + lines_at(72, 700, part) + text_at(300, 40, str(number))
        for number, part in enumerate((wrapped[:2], wrapped[2:]), 1)
    ]
    source = read_bytes(pdf(*pages))
    assert source.text == FIRST
    assert [source.page_at(FIRST.index(word)) for word in ("41,300", "second pier")] == [1, 2]


def test_a_blank_page_is_counted():
    source = read_bytes(pdf(text_at(72, 700, "One."), "", text_at(72, 700, "Three.")))
    assert source.page_at(source.text.index("Three")) == 3


def test_two_columns_are_read_in_turn_even_if_drawn_row_by_row():
    columns = zip(textwrap.wrap(FIRST, 45), textwrap.wrap(SECOND, 45), strict=True)
    body = "".join(
        text_at(72, 660 - 12 * row, left) + text_at(310, 660 - 12 * row, right)
        for row, (left, right) in enumerate(columns)
    )
    title = "A year of crossings at the harbour, in review"
    assert lines(pdf(text_at(72, 700, title, 18) + body)) == [title, FIRST, SECOND]


@pytest.mark.parametrize("uprights", [None, (), (192, 312), (72, 192, 312, 432)])
def test_a_table_keeps_headers_with_values_however_it_is_ruled(uprights):
    drawn = "" if uprights is None else rules(uprights, (714, 694, 674, 654))
    page = text_at(72, 740, "The results follow.") + cells(TABLE) + drawn + text_at(72, 620, "That is all.")
    assert lines(pdf(page)) == ["The results follow.", *ROWS, "That is all."]


@pytest.mark.parametrize("header", [[], TABLE[:1]])
def test_a_table_goes_on_under_its_header_on_the_next_page(header):
    rest = [*header, ("Docks", "70", "99%"), ("Hill", "12", "50%")]
    assert lines(pdf(cells(TABLE, top=200), cells(rest)))[2:] == [
        "Route: Docks; Journeys: 70; On time: 99%.",
        "Route: Hill; Journeys: 12; On time: 50%.",
    ]


def test_only_the_typesetters_hyphens_go():
    page = lines_at(
        72, 700, ["The council measured the tempera-", "ture of every roof in the long-", "term trial."]
    )
    assert lines(pdf(page)) == ["The council measured the temperature of every roof in the long-term trial."]


def test_a_link_covers_its_words():
    link = (
        "/Annots [<< /Subtype /Link /Rect [91 695 122 712] /A << /S /URI /URI (https://example.org/r) >> >>]"
    )
    source = read_bytes(pdf(text_at(72, 700, "See reports for more."), page_entries=link))
    assert [(source.text[link.start : link.end], link.target) for link in source.links] == [
        ("reports", "https://example.org/r")
    ]


def test_a_footnote_marker_does_not_fuse_with_a_number():
    body = (
        "BT /F 10 Tf 72 700 Td (The number of boats in the harbour rose to 45) Tj /F 6 Tf 4 Ts (1) Tj 0 "
        "Ts ET\n"
    )
    assert lines(pdf(body + text_at(72, 100, "1 Harbour census, 2024.", 8))) == [
        "The number of boats in the harbour rose to 45[^1]",
        "[^1]: Harbour census, 2024.",
    ]


def test_a_turned_page_is_read_and_a_stamp_across_it_is_not():
    page = (
        "q 0 1 -1 0 780 0 cm\n"
        + lines_at(72, 700, textwrap.wrap(FIRST, 80))
        + "Q\n"
        + text_at(200, 200, "DRAFT")
    )
    assert lines(pdf(page, page_entries="/Rotate 90")) == [FIRST]


def test_threads_may_read_at_once():
    data = pdf(lines_at(72, 700, textwrap.wrap(FIRST, 80)))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lines, [data] * 24)) == [[FIRST]] * 24


def test_a_short_scan_is_read_by_ocr():
    require_program("tesseract")
    with pypdfium2.PdfDocument(pdf(lines_at(72, 700, textwrap.wrap(FIRST, 80), 12))) as document:
        scan = saved(document[0].render(scale=2).to_pil().convert("L"), "PDF")
    source = read_bytes(scan)
    assert (source.text, source.read_by, source.page_at(0)) == (FIRST, "Tesseract", 1)


def with_a_scanned_page():
    """A typeset page, a scanned one, a blank one, and a typeset one again."""
    pages = [
        lines_at(72, 700, textwrap.wrap(text, 80), 12) for text in ("Fares rose by 8%.", FIRST, "The end.")
    ]
    with pypdfium2.PdfDocument(pdf(*pages[:2], "", pages[2])) as document:
        scan = saved(document[1].render(scale=2).to_pil().convert("L"), "PDF")
        del document[1]
        document.import_pages(pypdfium2.PdfDocument(scan), index=1)
        return saved(document)


def test_a_scanned_page_among_typeset_ones_is_read_in_its_place():
    require_program("tesseract")
    source = read_bytes(with_a_scanned_page())
    assert source.text.split("\n") == ["Fares rose by 8%.", FIRST, "The end."]
    assert (source.read_by, source.unread_pages, source.page_at(20)) == ("Tesseract", (), 2)


@pytest.mark.parametrize(
    "arguments",
    [
        ("verify", "Fares rose by 8%.", "--source", "a.pdf"),
        ("check", "draft.md"),
        ("check", "a.pdf"),
        ("research", "Who owns the ferry?", "--source", "."),
    ],
    ids=" ".join,
)
def test_a_scanned_page_that_cannot_be_read_is_named(arguments, command, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.pdf").write_bytes(with_a_scanned_page())
    (tmp_path / "draft.md").write_text("The ferry is [forty years old](a.pdf).")
    _, out, _ = command(*arguments, "--offline", "--json")
    assert "Part of a.pdf is pictures and was not read (p. 2)." in out


def test_a_slide_over_a_picture_keeps_its_own_text():
    require_program("tesseract")
    background = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID F0> EI Q\n"
    source = read_bytes(pdf(background + text_at(72, 600, "Fares rose by 8%.", 24)))
    assert (source.text, source.read_by, source.unread_pages) == ("Fares rose by 8%.", None, ())
