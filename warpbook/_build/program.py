"""What to build."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from warpbook._errors import CompileError, UserError
from warpbook._paths import COMMON

LANGUAGES = {".cu": "cuda", ".cpp": "c++", ".cc": "c++", ".cxx": "c++", ".c": "c"}


def language_of(source: Path) -> str | None:
    return LANGUAGES.get(source.suffix.lower())


def as_argument(source: Path) -> str:
    """So that a compiler does not take it for an option."""
    return f"./{source}" if str(source).startswith(("-", "@")) else str(source)


def refuse_wide_text(file: Path) -> None:
    """No compiler reads UTF-16, and their complaints about it do not say so."""
    with file.open("rb") as opened:
        start = opened.read(4)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or start.count(0) >= 2:
        raise CompileError(
            f"{file}: error: this file is saved as UTF-16 (which Windows may call Unicode), and "
            "compilers cannot read that. Save it again as UTF-8."
        )


@dataclass(frozen=True)
class Program:
    sources: tuple[Path, ...]
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for source in self.sources:
            if source.is_dir():
                raise UserError(f"{source} is a folder: name the source files in it")
            if not source.is_file():
                raise UserError(f"there is no file {source}")
            if language_of(source) is None:
                raise UserError(f"{source} is not a source file ({', '.join(LANGUAGES)})")
            refuse_wide_text(source)

    @property
    def name(self) -> str:
        return self.sources[0].stem

    @property
    def preprocessor_flags(self) -> list[str]:
        folders = (*self.include_dirs, COMMON)
        return [f"-I{folder}" for folder in folders] + [f"-D{define}" for define in self.defines]
