// Starts Python with the engine imported: in the worker, and under Node.js during a build.

// No docstrings or column numbers are compiled in, and pydantic looks for no plugins.
const env = { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", PYDANTIC_DISABLE_PLUGINS: "1" };

// `packages` is a zip. A trimmed build wraps it in xz, which browsers cannot unpack but Python can.
const UNPACK = `
import gc, io, lzma, os, site, zipfile
gc.disable()  # Importing leaves little to collect.
content, home = packages.to_bytes(), site.getsitepackages()[0]
with zipfile.ZipFile(io.BytesIO(content if content[:2] == b"PK" else lzma.decompress(content))) as archive:
    # extractall writes in pieces, which takes several times as long here.
    for folder in {os.path.dirname(name) for name in archive.namelist()}:
        os.makedirs(f"{home}/{folder}", exist_ok=True)
    for name in archive.namelist():
        with open(f"{home}/{name}", "wb", buffering=0) as file:
            file.write(archive.read(name))
`;

export async function startPython(loadPyodide, settings, packages) {
  const pyodide = await loadPyodide({ ...settings, env });
  const globals = pyodide.toPy({ packages: await packages }, { depth: 1 });
  pyodide.runPython(UNPACK, { globals });
  globals.destroy();
  const course = pyodide.pyimport("confusion_lab.static_site.in_browser");
  course.settle();
  return { pyodide, course };
}
