"""What to build."""

from dataclasses import dataclass
from pathlib import Path

from warpbook._errors import UserError
from warpbook._paths import COMMON

_SUFFIXES = (".cu", ".cpp", ".cc", ".cxx", ".c")


@dataclass(frozen=True)
class Program:
    sources: tuple[Path, ...]
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for source in self.sources:
            if not source.is_file():
                raise UserError(f"there is no file {source}")
            if source.suffix not in _SUFFIXES:
                raise UserError(f"{source} is not a source file ({', '.join(_SUFFIXES)})")

    @property
    def name(self) -> str:
        return self.sources[0].stem

    @property
    def preprocessor_flags(self) -> list[str]:
        folders = (*self.include_dirs, COMMON)
        return [f"-I{folder}" for folder in folders] + [f"-D{define}" for define in self.defines]
