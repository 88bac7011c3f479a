"""The same table, as people and programs save it."""

from bandit_gui.files.exports import xlsx
from tests.files.tables import cells_of, ods, ods_row


def european(text):
    return text.replace(",", ";").replace(".", ",")


def with_lines(text, change):
    return "".join(change(number, line) + "\n" for number, line in enumerate(text.splitlines()))


FORMS = {
    "clean": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", "  "),
    "decimal commas": european,
    "quoted decimal commas": lambda text: text.replace("1.5", '"1,5"').replace("0.25", '"0,25"'),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows": lambda text: text.encode("cp1252"),
    "Windows euros": lambda text: european(text).replace("4", "4 €").replace("7", "7 €").encode("cp1252"),
    "Windows pounds": lambda text: text.replace("4", "£4").replace("-2", "-£2").encode("cp1252"),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "decomposed accents": lambda text: text.replace("é", "e\u0301"),
    "typographic minus": lambda text: text.replace("-", "−"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n,\n"),
    "title": lambda text: "Takings, March 2024\n\n" + text,
    "title without a gap": lambda text: "Takings\n" + text,
    "export details": lambda text: "Exported,2024-01-31\nRows,3\n\n" + text,
    "sep line": lambda text: "sep=;\n" + european(text),
    "units row": lambda text: text.replace("\n", "\n,(EUR)\n", 1),
    "stray spaces": lambda text: " " + text.replace(",", " , ").replace("\n", " \n "),
    "trailing separators": lambda text: text.replace("\n", ",\n"),
    "currency": lambda text: text.replace("4", "$4.00").replace("-2", "($2)"),
    "row numbers": lambda text: with_lines(text, lambda n, line: f"{n or 'Row'},{line}"),
    "unnamed index": lambda text: with_lines(text, lambda n, line: f"{n - 1 if n else ''},{line}"),
    "ids": lambda text: with_lines(text, lambda n, line: f"{n * 37 % 11 if n else 'visitorID'},{line}"),
    "dates": lambda text: with_lines(text, lambda n, line: f"{f'0{n}.02.2024' if n else 'When'},{line}"),
    "years": lambda text: with_lines(text, lambda n, line: f"{2019 + n if n else 'Year'},{line}"),
    "constant text": lambda text: with_lines(text, lambda n, line: f"{line},{'web' if n else 'source'}"),
    "totals": lambda text: with_lines(text, lambda n, line: f",{line}") + "Total,6.5,7.25\nAverage,2,2\n",
    "footnote": lambda text: text + "\nSource: the till\n",
    "two files joined": lambda text: text.replace("0.25\n", "0.25\n" + text.splitlines()[0] + "\n"),
    "xlsx": lambda text: xlsx({"Notes": [["Read me"]], "Data": [[], *([None, *r] for r in cells_of(text))]}),
    "ods": lambda text: ods(
        "".join(ods_row(*r) for r in cells_of(text)) + ods_row(None, rows=10**6, columns=999)
    ),
}
