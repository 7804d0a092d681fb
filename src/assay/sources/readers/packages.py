"""Formats that are a ZIP of XML parts."""

import io
from zipfile import ZipFile

from lxml import etree

from assay.config.limits import MAX_FILE_BYTES
from assay.sources.readers.formats import parsing, unsupported
from assay.sources.readers.refusal import Refusal
from assay.sources.records import Source

Element = etree._Element

_UNREAD_PARTS = {
    "ppt/presentation.xml": ("PowerPoint PPTX", "PDF"),
    "xl/workbook.bin": ("Excel XLSB", "XLSX / CSV"),
    "META-INF/container.xml": ("EPUB", "PDF / HTML"),
    "content.xml": ("OpenDocument", "DOCX / XLSX / PDF"),
    "Index/Document.iwa": ("Pages / Numbers / Keynote", "DOCX / XLSX / PDF"),
}


def read_package(data: bytes, suffix: str) -> Source:
    """DOCX, HWPX or XLSX, told apart by their parts."""
    claimed = suffix[1:].upper() if suffix in (".docx", ".hwpx", ".xlsx") else "ZIP"
    with parsing(claimed), ZipFile(io.BytesIO(data)) as package:
        # A part is never inflated past its stated size, so the statement can be trusted.
        if sum(part.file_size for part in package.infolist()) > MAX_FILE_BYTES:
            raise Refusal("too_large_unpacked", megabytes=MAX_FILE_BYTES // 1024**2)
        if any(part.flag_bits & 1 for part in package.infolist()):
            raise Refusal("encrypted")
        names = set(package.namelist())
        if main := min((name for name in names if name.startswith("word/document")), default=None):
            from assay.sources.readers.docx import read_docx

            return read_docx(package, main)
        if "Contents/section0.xml" in names:
            from assay.sources.readers.hwpx import read_hwpx

            return read_hwpx(package)
        if "xl/workbook.xml" in names:
            from assay.sources.readers.xlsx import read_xlsx

            return read_xlsx(data, package)
    if known := next((known for part, known in _UNREAD_PARTS.items() if part in names), None):
        raise unsupported(*known)
    raise Refusal("archive" if claimed == "ZIP" else "damaged", format=claimed)


def xml_part(package: ZipFile, name: str) -> Element:
    """A part's tree, or an empty one if it is missing. Names lose their namespaces, which vary by version."""
    if name not in package.namelist():
        return etree.Element("missing")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    root = etree.fromstring(package.read(name), parser)
    for element in root.iter("*"):
        element.tag = str(element.tag).rpartition("}")[2]
        for key, value in element.items():
            element.set(key.rpartition("}")[2], value)
    return root


def attribute(element: Element, path: str, name: str = "val") -> str | None:
    """An attribute of the first element at a path, if there is one."""
    found = element.find(path)
    return None if found is None else found.get(name)
