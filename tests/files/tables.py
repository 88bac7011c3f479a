"""Short ways to write and read tables."""

import csv
import io
import zipfile

from bandit_gui.files.tables.options import TableOptions
from bandit_gui.files.tables.reading import read
from bandit_gui.files.tables.source import Source

WIDE = "Café,Shop\n1.5,4\n-2,0.25\n7,3\n"
LONG = "machine,payout\nCafé,1.5\nShop,4\nShop,0.25\nCafé,-2\nCafé,7\nShop,3\n"
VALUES = {"Café": [1.5, -2, 7], "Shop": [4, 0.25, 3]}
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def reading_of(folder, content, **plan):
    path = folder / "table.csv"  # what is inside decides how it is read, not the name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read(Source.of_file(path), TableOptions(**plan))


def values_of(reading):
    assert reading.problem is None, reading.problem
    return {machine.name: list(machine.values) for machine in reading.machines}


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def answered(folder, content, *answers, **options):
    """The reading after each question in turn is given the answer that sets these options."""
    for answer in answers:
        question = reading_of(folder, content, **options).problem
        assert answer in question.answers.values(), (question, question.answers)
        options |= answer
    return reading_of(folder, content, **options)


def ods(rows_xml):
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{rows_xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(*values, rows=1, columns=1):
    def cell(value):
        start = f'<table:table-cell table:number-columns-repeated="{columns}"'
        if value is None:
            return f"{start}/>"
        if isinstance(value, str):
            return f'{start} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'{start} office:value-type="float" office:value="{value}"/>'

    return (
        f'<table:table-row table:number-rows-repeated="{rows}">{"".join(map(cell, values))}</table:table-row>'
    )


def cells_of(text):
    rows = list(csv.reader(text.splitlines()))
    return [[float(cell) if cell[-1].isdigit() else cell for cell in row] for row in rows]
