"""Rewrites `{.x = 1, .y = 2}` for a vector type, which here has constructors and so takes none."""

from warpbook._translate.declarations import split_at_commas
from warpbook._translate.source import Source
from warpbook._translate.syntax import VECTOR_TYPE

_FIELDS = ("x", "y", "z", "w")


def _names_a_vector_type(source: Source, brace: int) -> bool:
    """As in `float2{`, `(float2){`, `float2 v{` and `float2 v = {`."""
    end = brace - (source[brace - 1] == "=")
    return any(VECTOR_TYPE.fullmatch(source[index]) for index in (end - 1, end - 2))


def _may_have_a_member(source: Source, name: str) -> bool:
    """Whether one of the program's own types may."""
    for key in source.find("struct", "class", "union"):
        brace = next((i for i in range(key, key + 16) if source[i] in ("{", ";")), key)
        inside = range(brace, source.after(brace))
        if any(source[i] == name and source[i - 1] not in (".", "->") for i in inside):
            return True
    return False


def rewrite_vector_designators(source: Source) -> None:
    for brace in source.find("{"):
        if source[brace + 1] != ".":
            continue
        starts = [item.start for item in split_at_commas(source, brace)]
        if not all(source[i] == "." and source[i + 1] in _FIELDS for i in starts):
            continue
        positions = [_FIELDS.index(source[start + 1]) for start in starts]
        if positions != sorted(set(positions)) or any(source[i + 2] != "=" for i in starts):
            continue
        if _names_a_vector_type(source, brace) or not _may_have_a_member(source, source[brace + 2]):
            for start, position, before in zip(starts, positions, [-1, *positions], strict=False):
                source.insert_before(start, "0, " * (position - before - 1))
                source.remove(range(start, start + 3))
