"""Runs under Pyodide during a build, once every lesson has been used. It keeps the modules that
were imported, as bytecode. Only the runtime's own Python can write bytecode that it will accept."""

import ast
import marshal
import site
import sys
import zipfile
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from itertools import takewhile
from pathlib import Path

OURS = ("confusion_lab", "metrics")
# NumPy and the codecs import these on first use, which may come only with some rare numbers.
IMPORTED_LATE = ("numpy.ma", "numpy.random", "encodings.ascii", "encodings.utf_8_sig")
HEADER = MAGIC_NUMBER + bytes(12)  # A file without its source needs no date or size.


def write_trimmed(stdlib_zip: str, packages_zip: str) -> None:
    for name in IMPORTED_LATE:
        import_module(name)
    _import_what_our_functions_import()
    stdlib = Path(zipfile.__file__).parents[1]
    packages = Path(site.getsitepackages()[0])
    used = {path for module in [*sys.modules.values()] if (path := _source_of(module))}
    used |= {*_our_data(packages, used)}
    with zipfile.ZipFile(stdlib) as sources:
        standard = {name: sources.read(name) for name in _below(stdlib, used)}
    # What Python can start without joins the packages, which are compressed harder.
    at_start = {name.partition(".")[0] for name in takewhile(OURS[0].__ne__, sys.modules)}
    late = [name for name in standard if Path(name).parts[0].removesuffix(".py") not in at_start]
    others = {name: standard.pop(name) for name in late}
    others |= {name: (packages / name).read_bytes() for name in _below(packages, used)}
    _write(stdlib_zip, standard)
    _write(packages_zip, others)


def _source_of(module: object) -> Path | None:
    """The file that a module came from. One that is built into the interpreter needs none."""
    spec = getattr(module, "__spec__", None)
    return Path(spec.origin) if spec and spec.has_location else None


def _below(folder: Path, paths: set[Path]) -> list[str]:
    return sorted(str(path.relative_to(folder)) for path in paths if folder in path.parents)


def _import_what_our_functions_import() -> None:
    """An import inside a function counts even if nothing has called that function yet."""
    seen = set[str]()
    while fresh := {name for name in sys.modules if name.partition(".")[0] in OURS} - seen:
        seen |= fresh
        for module in (sys.modules[name] for name in fresh):
            tree = ast.parse(Path(str(module.__file__)).read_bytes())
            functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
            for node in (node for function in functions for node in ast.walk(function)):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    exec(ast.unparse(node), {"__package__": module.__package__})


def _our_data(packages: Path, used: set[Path]) -> Iterator[Path]:
    """The text, templates and styles of those packages of ours that are in use."""
    for path in (path for name in OURS for path in (packages / name).rglob("*")):
        package = next(init for up in path.parents if (init := up / "__init__.py").exists())
        is_data = path.is_file() and path.suffix not in (".py", ".js")
        # A page that is downloaded holds every stylesheet, as it does on the server.
        is_wanted = package in used or path.name == "style.css"
        if is_data and is_wanted and package.parent.name != "static_site":
            yield path


def _write(target: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files.items():
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", HEADER + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content)
