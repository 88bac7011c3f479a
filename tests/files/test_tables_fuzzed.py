import contextlib
import io
import random
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bandit_gui.core.errors import InputError
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.tables.experiment import experiment_from
from bandit_gui.files.tables.options import ROLES, TableOptions
from bandit_gui.files.tables.reading import read
from bandit_gui.files.tables.source import Source
from tests.files.table_forms import FORMS
from tests.files.tables import LONG, zipped

PIECES = [
    *',,,;\t"\n\n\n\r .-%0\0',
    "1",
    "2",
    "1,234",
    "1e999",
    "NA",
    "A",
    "arm",
    "reward",
    "Total",
    "subject",
    "trial",
    "choice",
    "sep=",
    "é",
    "٣",
]


def only_refusals(source):
    for layout in (None, "columns", "rows", "people"):
        if (reading := read(source, TableOptions(layout=layout, skip_text=True))).problem is None:
            assert EXPERIMENT.decode(EXPERIMENT.encode(experiment_from(reading, ""))).machines


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        source = Source.of_pasted(text)
    except InputError:
        return
    only_refusals(source)


@pytest.mark.parametrize("form", ["xlsx", "ods", "UTF-16"])
def test_damaged_files_are_read_or_refused(tmp_path, form):
    rng, whole, path = random.Random(1), FORMS[form](LONG), tmp_path / "table"

    def damaged(data):
        at = rng.randrange(len(data))
        return (
            data[:at] + rng.choice([b"", b"<", b"99999999", rng.randbytes(2)]) + data[at + rng.randrange(3) :]
        )

    for attempt in range(60):
        data = damaged(whole)
        if attempt % 3 and form != "UTF-16":
            archive = zipfile.ZipFile(io.BytesIO(whole))
            parts = {name: archive.read(name) for name in archive.namelist()}
            cells = [
                name for name in parts if name.endswith(("sheet2.xml", "sharedStrings.xml", "content.xml"))
            ]
            name = rng.choice(cells)
            data = zipped(parts | {name: damaged(parts[name])})
        path.write_bytes(data)
        source = None
        with contextlib.suppress(InputError):
            source = Source.of_file(path)
        if source:
            only_refusals(source)


HEADINGS = ["arm", "reward", "loss", "trials", "wins", "rate", "count", "subject", "choice", "trial", "x", ""]
CELLS = [["0", "1"], ["a", "b", "None"], ["3", "40", "-1", "0"], ["5%", "0.5", "1,234"], ["", "NA", "7", "x"]]


def test_any_roles_and_any_answers_end_in_machines_or_a_refusal(tables=150):
    rng = random.Random(1)
    for _ in range(tables):
        kinds = rng.choices(CELLS, k=rng.randint(1, 5))
        rows = [rng.sample(HEADINGS, len(kinds)), *(map(rng.choice, kinds) for _ in range(rng.randint(1, 9)))]
        source = Source.of_pasted("".join("\t".join(row) + "\n" for row in rows) + "# end")
        roles = {role: rng.randrange(-1, len(kinds)) for role in rng.sample(ROLES, rng.randrange(3))}
        options = TableOptions(layout=rng.choice([None, None, "rows", "people"]), **roles)
        for _ in range(12):
            reading = read(source, options)
            if not (answers := list(getattr(reading.problem, "answers", {}).values())):
                break
            options, before = replace(options, **rng.choice(answers)), options
            assert options != before, (reading.problem, options)
        if reading.problem is None:
            setup = experiment_from(reading, "")
            assert EXPERIMENT.decode(EXPERIMENT.encode(setup)) == setup
