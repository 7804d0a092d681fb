from datetime import date

import docx
import openpyxl
import pytest

from assay.sources.readers.reading import read_bytes
from tests.support.documents import HANCOM, WORD, package, saved


def links(source):
    return [(source.text[link.start : link.end], link.target) for link in source.links]


def test_a_word_document_keeps_headings_list_numbers_and_merged_cells():
    document = docx.Document()
    document.add_heading("Ferry review")
    sentence = document.add_paragraph("The deck covers 40 m")
    sentence.add_run("2").font.superscript = True
    sentence.add_run(" secret").font.hidden = True
    table = document.add_table(3, 3)
    table.cell(1, 0).merge(table.cell(2, 0)).text = "North"
    for (row, column), text in {
        (0, 0): "Pier",
        (0, 1): "Day",
        (0, 2): "Trips",
        (1, 1): "Mon",
        (1, 2): "12",
    }.items():
        table.cell(row, column).text = text
    table.cell(2, 1).text, table.cell(2, 2).text = "Tue", "15"
    for entry in ("Harbour census.", "Pier survey."):
        document.add_paragraph(entry, "List Number")
    source = read_bytes(saved(document))
    assert source.title == "Ferry review"
    assert source.text.split("\n")[1:] == [
        "The deck covers 40 m²",
        "Pier: North; Day: Mon; Trips: 12.",
        "Pier: North; Day: Tue; Trips: 15.",
        "1. Harbour census.",
        "2. Pier survey.",
    ]


def test_a_word_document_keeps_links_and_notes_and_accepts_changes():
    body = """<w:p><w:hyperlink r:id="a"><w:r><w:t>A survey</w:t></w:r></w:hyperlink>
        <w:r><w:t> found </w:t></w:r><w:del><w:r><w:delText>9</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>7 boats.</w:t></w:r></w:ins><w:r><w:footnoteReference w:id="5"/></w:r></w:p>"""
    note = """<w:footnote w:id="5"><w:p><w:r><w:fldChar w:fldCharType="begin"/></w:r>
        <w:r><w:instrText> HYPERLINK "https://example.org/b" </w:instrText></w:r>
        <w:r><w:fldChar w:fldCharType="separate"/><w:t>Census</w:t><w:fldChar w:fldCharType="end"/></w:r>
        <w:r><w:t>, 2024.</w:t></w:r></w:p></w:footnote>"""
    parts = {
        "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
        "word/footnotes.xml": f"<w:footnotes {WORD}>{note}</w:footnotes>",
        "word/_rels/document.xml.rels": '<R><Relationship Id="a" Target="https://example.org/a"/></R>',
    }
    source = read_bytes(package(parts))
    assert source.text == "A survey found 7 boats.[^1]\n[^1]: Census, 2024."
    assert links(source) == [("A survey", "https://example.org/a"), ("Census", "https://example.org/b")]


def test_an_entity_in_a_document_reads_no_file(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    head = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    xml = f"{head}<w:document {WORD}><w:p><w:r><w:t>Open &e;</w:t></w:r></w:p></w:document>"
    assert read_bytes(package({"word/document.xml": xml})).text == "Open"


def test_hwpx_keeps_sections_in_order_with_links_notes_and_tables():
    def paragraph(inside):
        return f"<hp:p><hp:run>{inside}</hp:run></hp:p>"

    def nested(tag, text):
        return f"<hp:{tag}><hp:subList>{paragraph(f'<hp:t>{text}</hp:t>')}</hp:subList></hp:{tag}>"

    rows = "".join(
        f"<hp:tr>{nested('tc', a)}{nested('tc', b)}</hp:tr>"
        for a, b in (("마을", "이용자"), ("솔골", "120명"))
    )
    sections = {
        10: "<hp:t>끝.</hp:t>",
        2: f"<hp:tbl>{rows}</hp:tbl>",
        0: f"""<hp:ctrl>{nested("header", "머리말")}</hp:ctrl><hp:ctrl><hp:fieldBegin type="HYPERLINK">
            <hp:stringParam name="Command">https\\://example.org/k;1;0;0;</hp:stringParam></hp:fieldBegin></hp:ctrl>
            <hp:t>조사</hp:t><hp:ctrl><hp:fieldEnd/></hp:ctrl><hp:t>에서<hp:tab/>늘었다.</hp:t>
            <hp:ctrl>{nested("footNote", "군청 자료")}</hp:ctrl>""",
    }
    parts = {
        f"Contents/section{n}.xml": f"<hs:sec {HANCOM}>{paragraph(xml)}</hs:sec>"
        for n, xml in sections.items()
    }
    source = read_bytes(package(parts))
    assert source.text == "조사에서 늘었다.[^1]\n마을: 솔골; 이용자: 120명.\n끝.\n[^1]: 군청 자료"
    assert links(source) == [("조사", "https://example.org/k")]


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (0.078, "0.0%", "7.8%"),
        (7.8, '0.0"%"', "7.8%"),
        (7829035, "#,##0_);[Red](#,##0)", "7,829,035"),
        (-1200.5, '"$"#,##0.00', "-$1,200.50"),
        (4500, '#,##0"원"', "4,500원"),
        (0.1 + 0.2, "General", "0.3"),
        (2.5, "0", "3"),
        (date(2024, 3, 1), "mm-dd-yy", "2024-03-01"),
    ],
)
def test_a_cell_reads_as_it_is_shown(value, pattern, shown):
    book = openpyxl.Workbook()
    book.active.append(["Item", "Value"])
    book.active.append(["Total", value])
    book.active["B2"].number_format = pattern
    assert read_bytes(saved(book)).text == f"Item: Total; Value: {shown}."


def test_a_workbook_keeps_merged_headers_and_leaves_out_hidden_sheets():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Ferries"
    for row in (["Trips by pier"], [], ["Pier", "Trips"], [None, 2023, 2024], ["North", 10, 12]):
        sheet.append([None, *row])
    sheet.merge_cells("C3:D3")
    sheet.merge_cells("B3:B4")
    hidden = book.create_sheet("Draft")
    hidden["A1"], hidden.sheet_state = "Not for use", "hidden"
    assert (
        read_bytes(saved(book)).text == "Ferries\nTrips by pier\nPier: North; Trips 2023: 10; Trips 2024: 12."
    )


@pytest.mark.parametrize(
    "text",
    [
        'Pier,Trips\n"North, outer","1,100"\n',
        "Pier;Trips\r\nNorth, outer;1,100\r\n;\r\n",
        "Pier\tTrips\rNorth, outer\t1,100",
        "sep=;\nPier ; Trips;\n\nNorth, outer; 1,100;",
        'Pier,Trips\n"North,\nouter", "1,100"',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_csv_is_the_same_however_it_was_saved(text, encoding):
    assert read_bytes(text.encode(encoding), name="a.CSV").text == "Pier: North, outer; Trips: 1,100."


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "Place,,Trips,\nPier,Side,Day,Night\nNorth,East,12,3",
            "Place Pier: North; Place Side: East; Trips Day: 12",
        ),
        ("Pier,Depth\n,(m)\nNorth,12", "Pier: North; Depth (m): 12"),
    ],
)
def test_a_second_row_of_headers_or_units_joins_the_first(text, line):
    assert read_bytes(text.encode(), name="a.csv").text.startswith(line)


def test_a_second_table_in_a_sheet_has_its_own_headers():
    text = "Pier,Trips\nNorth,12\n\nBoat,Seats\nTern,80\n"
    assert read_bytes(text.encode(), name="a.csv").text == "Pier: North; Trips: 12.\nBoat: Tern; Seats: 80."
