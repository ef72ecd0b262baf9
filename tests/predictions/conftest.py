import io
import json
import math
from dataclasses import dataclass

import openpyxl
import pytest

from confusion_lab.cli import main
from confusion_lab.report.exports.snippet import sklearn_lines


@dataclass
class Printed:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)

    @property
    def refusal(self):
        assert (self.status, self.out) == (2, "")
        return self.err


@pytest.fixture
def command(tmp_path, capsys):
    """Run `confusion-lab report` on a path, or on a file with these contents."""

    def run(source, *flags, as_json=True):
        if isinstance(source, str | bytes):
            contents, source = source, tmp_path / "predictions"
            source.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        status = main(["report", str(source), *flags, *["--json"] * as_json])
        return Printed(status, *capsys.readouterr())

    return run


@pytest.fixture
def reproduces():
    """Run a report's scikit-learn lines, which must give every measure that it defines."""

    def check(report, source):
        exec(sklearn_lines(report, source), script := {})
        defined = {n: v for n, v in report.measures.items() if not math.isnan(v) and n != "dice"}
        assert script["results"] == pytest.approx(defined)

    return check


@pytest.fixture
def workbook():
    """The bytes of an xlsx file with these sheets, each a list of rows."""

    def save(**sheets):
        book, file = openpyxl.Workbook(), io.BytesIO()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(file)
        return file.getvalue()

    return save
