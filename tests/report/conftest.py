from tests.predictions.conftest import command, reproduces, workbook  # noqa: F401
