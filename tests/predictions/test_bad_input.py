"""A refusal names the cause, and the row or the way out."""

import gzip
import io
import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from confusion_lab.predictions import InputError, limits, read_table

GOOD = "y,p,s\n1,1,.9\n0,1,.6\n0,0,.1\n"


def parquet(**columns):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file, compression="zstd", store_schema=False)
    return file.getvalue()


def with_parts(book, parts):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name, contents in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, contents)
    return file.getvalue()


@pytest.mark.parametrize(
    ("contents", "flags", "said"),
    [
        ("", "", "file is empty"),
        ("\ufeff", "", "file is empty"),
        ("\n \n,,\n", "", "file is empty"),
        ("y,p\n", "", "no rows"),
        ("y\n1\n0\n", "", "one column"),
        (b"%PDF-1.7\n", "", "not a table"),
        (b"BZh91AY", "", "Unpack"),
        (gzip.compress(GOOD.encode(), mtime=0)[:-9], "", "gzip file is damaged"),
        ('{"y": 1, "p": 0}\n{"y": 1,\n"p": 0}', "", "Row 2 is not one whole JSON record"),
        (GOOD, "--encoding klingon", "no encoding “klingon”"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "", "xls"),
        (bytes(range(256)) * 9, "", "binary"),
        ('[{"y": 1, "p": 0}]', "", "JSON"),
        (b"PK\x03\x04 cut short", "", "Excel file is damaged"),
        (parquet(y=[1], p=[1])[:-20], "", "Parquet file is damaged"),
        (GOOD + "1,1,0,9\n", "", "Row 5 has 4 cells"),
        (GOOD + '1,"1,.9\n0,0,.2\n', "", "row 5"),
        ("y,p\n고양이,고양이\n강아지,".encode() + b"\xff\n", "--encoding utf-8", "Row 3"),
        ("y,p\n고양이,고양이\n강아지,".encode() + b"\xff\n", "", "--encoding"),
        (GOOD + "1,1,high\n", "", "Row 5 of column “s” holds “high”"),
        ("y,p,n\n1,1,3\n0,1,-2\n", "", "Row 3 of column “n”"),
        ("y,p,n\n1,1,3\n0,1,2.5\n", "", "Row 3 of column “n”"),
        ("y,p,n\n1,1,0\n0,1,0\n", "", "no cases"),
        ("y,p,n\n1,1,1e300\n0,1,1\n", "", "add up"),
        ("y,p\n1,\n,0\n", "", "No row"),
        ("y,p\ncat,1\ndog,0\n", "", "no label in common"),
        ("y,s\na,.1\nb,.2\nc,.3\n", "", "--score"),
        ("y,s\n" + "1,.9\n0,.1\n" * 9 + "l,.8", "", "“l”, in 1 row (row 20)"),
        ("y,pred\n3.2,3.1\n4.7,4.4\n", "", "measurements"),
        ("y,note\n1,x\n0,z\n", "", "--prediction"),
        ("y,p\ncat,dog\ndog,dog\n", "", "--positive"),
        ('y,probs\n1,"[0.1, 0.9]"\n0,"[0.8, 0.2]"\n', "", "“probs” holds a list"),
        (parquet(y=[1], probs=[[0.1, 0.9]]), "", "“probs” holds a list"),
        ("truth,pred\n1,\n0,\n", "", "“pred” has no usable values"),
        ("truth,pred\n,1\n,0\n", "", "“truth” has no usable values"),
        ("Hi Sam,\nHere are the predictions, as promised.\nThanks, Kim", "", "running text"),
        ("안녕하세요, 교수님\n예측 결과를 보내드립니다, 확인 부탁드립니다.", "", "running text"),
        (
            "from sklearn import metrics\nprint(metrics.f1_score(y_true, y_pred))",
            "",
            "running text",
        ),
        (Path(__file__).parent / "cases/table_of_measures.csv", "", "finished measures"),
        ("Accuracy: 0.85\nPrecision: 0.8\n", "", "finished measures"),
        ("Model,Accuracy,F1 Score\nrf,0.8,0.7\nlr,0.7,0.6", "", "finished measures"),
        ("Metric,Score\nAccuracy,0.8\nRecall,0.6", "", "finished measures"),
        ("epoch,loss,val_accuracy\n1,.5,.7\n2,.4,.8", "", "finished measures"),
        ('{"accuracy": 0.8, "f1": 0.7}', "", "finished measures"),
        (parquet(model=["a", "b"], roc_auc=[0.7, 0.8]), "", "finished measures"),
        ("truth,1,0,1,1\npred,1,0,0,1", "", "Transpose"),
        ("[1 0 1 1]\n[1 0 0 1]", "", "an array"),
        ("<!DOCTYPE html>\n<html>Not found</html>", "", "web page"),
        ("version https://git-lfs.github.com/spec/v1\nsize 12", "", "git lfs pull"),
        ('{"y": {"0": 1, "1": 0}, "p": {"0": 1, "1": 1}}', "", "This JSON is neither"),
        ('{"truth": [1, 1, 0], "score": [0.9, 0.4]}', "", "truth 3, score 2"),
        ("".join(f'{{"y": 1, "scores": {{"{n}": 1}}}}\n' for n in range(30)), "", "most records"),
        (GOOD.encode("utf-16-be"), "", "--encoding"),
        (GOOD, "--truth label", "“y”, “p”, “s”"),
        (GOOD, "--positive 2", "no class “2”"),
        (GOOD, "--prediction s", "--score"),
        (GOOD, "--truth y --prediction y", "two roles"),
    ],
    ids=lambda _: "",  # the refusal quotes the file's path, which would hold the test's id
)
def test_refusals(command, contents, flags, said):
    assert said in command(contents, *flags.split()).refusal
    assert command(contents, *flags.split(), "--lang", "ko").refusal.startswith("오류")


def test_one_bad_byte_deep_in_a_big_file(command):
    rows = "고양이,강아지,a note of some length\n".encode() * 150_000
    assert "--encoding" in command(b"y,p,note\n" + rows[:-22] + b"\x81\xff\n" + rows).refusal


def test_paths_that_cannot_be_read(command, tmp_path):
    assert "no file" in command(tmp_path / "absent.csv").refusal
    assert "folder" in command(tmp_path).refusal


def test_the_limit_on_classes(command):
    rows = [f"c{place},c{place}" for place in range(limits.CLASSES + 1)]
    assert len(command("\n".join(["y,p", *rows[1:]])).json["classes"]) == limits.CLASSES
    assert "1,000 classes" in command("\n".join(["y,p", *rows])).refusal


def test_the_limit_on_rows(command, workbook, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 3)
    assert command(GOOD + "\n\n").json["rows"] == 3
    for contents in (
        GOOD + "1,1,.7",
        workbook(data=[["y", "p"], *[[1, 0]] * 4]),
        parquet(y=[1] * 4, p=[0] * 4),
    ):
        assert "more than 3 rows" in command(contents).refusal


def test_the_limit_on_uploads(monkeypatch):
    monkeypatch.setattr(limits, "UPLOADED_BYTES", len(GOOD) - 1)
    with pytest.raises(InputError, match="too_big"):
        read_table(GOOD.encode())


def test_a_workbook_that_unpacks_past_the_limit(command, workbook, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10**6)
    book = with_parts(workbook(data=[["y", "p"], [1, 0]]), {"xl/styles.xml": " " * 10**6})
    assert "once unpacked" in command(book).refusal


def test_a_gzip_file_that_unpacks_past_the_limit(command, monkeypatch):
    bomb = gzip.compress(bytes(2**21))
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    assert "over the limit of 1 MB" in command(bomb).refusal
    monkeypatch.undo()
    monkeypatch.setattr(limits, "UPLOADED_BYTES", 2**20)
    with pytest.raises(InputError, match="too_big"):
        read_table(bomb)


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', "as far as XFD1048576,"),
        ('<row r="1048576"><c r="BL1048576"><v>1</v></c></row>', "as far as BL1048576,"),
        ('<row r="2"><c r="XFD2"><v>1</v></c></row>', "as far as XFD2,"),
        (f'<row r="1048576">{"<c><v>1</v></c>" * 4000}</row>', "once unpacked"),
        (("<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>") * 300, "once unpacked"),
    ],
    ids=["far corner", "far down", "far right", "no addresses", "one long text everywhere"],
)
def test_a_small_workbook_that_would_fill_the_memory(command, workbook, rows, said):
    first = '<row r="1"><c r="A1"><v>1</v></c></row>'
    parts = {
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{first}{rows}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 10**5}</t></si></sst>",
    }
    assert said in command(with_parts(workbook(data=[[1]]), parts)).refusal


def test_a_small_parquet_file_that_would_fill_the_memory(command):
    zeros = np.zeros(10_000, dtype=np.int32)
    repeated = pa.DictionaryArray.from_arrays(zeros, ["x" * 10**6])
    assert "once unpacked" in command(parquet(y=repeated, p=zeros)).refusal
