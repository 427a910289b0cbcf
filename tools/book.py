"""`make book`: the README, the lessons and the docs as a site, in build/book.

The Markdown is written to read well in the repository. So this copies it, turns each source file
that it links to into a page too, and hands the result to MkDocs, which fails on a broken link.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from warpbook._book.labs import all_labs
from warpbook._files import read_text
from warpbook._paths import ROOT, build_dir

_LINK = re.compile(r"(?<=\]\()(?!https?:|#)[^)#\s]+")
_AS_THEY_ARE = (".md", ".svg", ".png", ".ipynb")
_LANGUAGES = {
    ".cu": "cuda",
    ".cuh": "cuda",
    ".h": "cpp",
    ".def": "cpp",
    ".py": "python",
    ".sbatch": "sh",
}


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _stage(path: Path, pages: Path) -> str:
    """Copies a file or folder, and all that it links to. Gives what a link to it must add."""
    name = path.relative_to(ROOT)
    suffix = "/index.md" if path.is_dir() else "" if path.suffix in _AS_THEY_ARE else ".md"
    copy = pages / f"{name}{suffix}"
    if copy.exists():
        return suffix
    _write(copy, "")  # pages link to each other in circles
    unsearched = f"---\nsearch:\n  exclude: true\n---\n\n# {name}\n\n"

    def follow(link: re.Match[str]) -> str:
        target = Path(os.path.normpath(path.parent / link[0]))
        is_ours = target.exists() and target.is_relative_to(ROOT)
        return link[0].rstrip("/") + (_stage(target, pages) if is_ours else "")

    if path.is_dir():
        files = sorted(file for file in path.iterdir() if file.is_file())
        _write(
            copy, unsearched + "".join(f"- [{x.name}]({x.name}{_stage(x, pages)})\n" for x in files)
        )
    elif suffix:
        fence = f'````{_LANGUAGES.get(path.suffix, "text")} linenums="1"'
        _write(copy, f"{unsearched}{fence}\n{read_text(path)}````\n")
    elif path.suffix == ".md":
        # GitHub reads the Markdown inside these unasked.
        text = read_text(path).replace("<details><summary>", '<details markdown="1"><summary>')
        _write(copy, _LINK.sub(follow, text))
    else:
        shutil.copy(path, copy)
    return suffix


def main() -> int:
    pages, site = build_dir() / "book-pages", build_dir() / "book"
    shutil.rmtree(pages, ignore_errors=True)
    _stage(ROOT / "README.md", pages)
    listed = re.findall(r"(?m)^\| \[[^]]*\]\(([^)]*\.md)\)", read_text(ROOT / "README.md"))
    lessons = [str(x.lesson.relative_to(ROOT)) for x in all_labs() if x.lesson.exists()]
    for lesson in lessons:
        _stage(ROOT / lesson, pages)
    nav = [{"Lessons": lessons}, {"Manual": [x for x in listed if x.startswith("docs/")]}]
    settings = {"INHERIT": str(ROOT / "mkdocs.yml"), "docs_dir": str(pages), "site_dir": str(site)}
    config = build_dir() / "book.yml"
    _write(config, json.dumps(settings | {"nav": ["README.md", *nav]}))  # JSON is YAML too

    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--config-file", str(config)]
    status = subprocess.call(command, env=os.environ | {"NO_MKDOCS_2_WARNING": "1"})
    if status == 0:
        print(f"To read and search it: python3 -m http.server --bind 127.0.0.1 -d {site}")
    return status


if __name__ == "__main__":
    sys.exit(main())
