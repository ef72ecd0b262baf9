from tests.predictions.conftest import command, workbook  # noqa: F401
