"""Dependencies point one way, as docs/architecture.md draws them."""

import ast
import re
import sys

from support import ROOT

from warpbook._book.parts import all_parts

# Each may import only from those before it.
LAYERS = """
    __init__ _errors _paths _terminal _files _accidents _cores _children _process exercise
    _translate _build _report _predict _run _viewer _book _exercises _course _cli __main__
""".split()  # noqa: SIM905


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def includes_of(folder):
    """Each file, with a file of the project's that it includes."""
    search = (ROOT / "common", ROOT / "common/sim/include", ROOT / "common/sim/runtime")
    for path in (x for x in folder.rglob("*") if x.suffix in (".cu", ".cuh", ".cpp", ".h")):
        for name in re.findall(r'(?m)^\s*#\s*include ["<](.*)[">]', path.read_text()):
            found = ((base / name).resolve() for base in (path.parent, *search))
            if target := next((x for x in found if x.is_file()), None):
                yield path, target


def test_the_tools_packages_import_downwards_and_only_the_standard_library():
    for path in (ROOT / "warpbook").rglob("*.py"):
        own = LAYERS.index(path.relative_to(ROOT / "warpbook").parts[0].removesuffix(".py"))
        for name in imports_of(path):
            top, _, rest = name.partition(".")
            if top != "warpbook":
                assert top in sys.stdlib_module_names, f"{path} imports {name}"
            elif rest != "__version__":
                assert LAYERS.index(rest.partition(".")[0]) <= own, f"{path} imports {name}"


def test_parts_use_the_library_which_uses_only_cudas_api():
    stand_ins, library = ROOT / "common/sim/include", ROOT / "common/lab"
    allowed = {library: [library], stand_ins: [stand_ins], ROOT / "common/exercise": []}
    allowed[ROOT / "common/sim/runtime"] = [ROOT / "common/sim"]
    allowed |= {part: [part, library] for part in all_parts()}
    for folder, others in allowed.items():
        for path, target in includes_of(folder):
            is_cudas = target.is_relative_to(stand_ins) and target.parent.name != "warpbook"
            assert is_cudas or any(map(target.is_relative_to, others)), f"{path} includes {target}"
    assert not [x for x in library.rglob("*.cuh") if "warpbook::" in x.read_text()]


def test_the_tool_names_no_part():
    names = [f'"{part.name}' for part in all_parts()]
    for path in (ROOT / "warpbook").rglob("*.py"):
        assert not [name for name in names if name in path.read_text()], path
