// node compile.mjs PYODIDE ARCHIVE...: turns the Python in each zip archive into bytecode.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [folder, ...archives] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });

for (const archive of archives) {
  pyodide.FS.writeFile("source.zip", new Uint8Array(readFileSync(archive)));
  pyodide.runPython(`
    import marshal
    from importlib.util import MAGIC_NUMBER
    from zipfile import ZipFile

    with ZipFile("source.zip") as source, ZipFile("compiled.zip", "w") as compiled:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True)
                # The rest of a .pyc's header describes a source file, and none is kept.
                name, data = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            compiled.writestr(name, data)
  `);
  writeFileSync(archive, pyodide.FS.readFile("compiled.zip"));
}
