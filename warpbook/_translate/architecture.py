"""__CUDA_ARCH__. nvcc compiles a file twice, with and without it; the simulator compiles once.

So a file that tests it is preprocessed both ways, and each device function takes its body from the
device's pass. A __host__ __device__ function gets both bodies, and chooses when it is called.
"""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from warpbook._terminal import tell
from warpbook._translate.functions import find_device_functions
from warpbook._translate.source import Source, Token, file_name, user_files
from warpbook._translate.syntax import KEYWORDS, RUNTIME

_Place = tuple[str, int, int]


def tests_architecture(text: str, may_read: Callable[[Path], bool]) -> bool:
    paths = (Path(file_name(file)) for file in user_files(text))
    return any(
        may_read(path) and path.is_file() and b"__CUDA_ARCH__" in path.read_bytes()
        for path in paths
    )


def _brace_places(source: Source) -> dict[int, _Place]:
    """Names each `{` in a way that holds in both passes: its line, and its number on that line."""
    seen: Counter[tuple[str, int]] = Counter()
    places = {}
    for index in source.find("{"):
        token = source.tokens[index]
        seen[token.file, token.line] += 1
        places[index] = (token.file, token.line, seen[token.file, token.line])
    return places


def _marker(token: Token) -> str:
    return f'\n# {token.line} "{token.file}"\n'


def _text_of(source: Source, body: range) -> str:
    first, last = source.tokens[body[0]], source.tokens[body[-1]]
    return _marker(first) + source.text[first.start : last.end] + _marker(last)


def _outside_functions(source: Source) -> list[Token]:
    tokens, index = [], 0
    while index < len(source):
        is_body = source[index] == "{" and source[index - 1] in (")", "const", "noexcept")
        if source[index] not in KEYWORDS:
            tokens.append(source.tokens[index]._replace(start=0))
        index = source.after(index) if is_body else index + 1
    return tokens


def _warn_of_other_differences(host: Source, device: Source) -> None:
    in_host_pass = set(_outside_functions(host))
    for token in _outside_functions(device):
        if token not in in_host_pass:
            tell(
                f"{file_name(token.file)}:{token.line}: warning: the simulator defines "
                "__CUDA_ARCH__ only inside device functions, so it compiles the host's version of "
                "this declaration"
            )
            return


def merge_passes(host_text: str, device_text: str) -> str:
    host, device = Source(host_text), Source(device_text)
    _warn_of_other_differences(host, device)
    host_braces = {place: index for index, place in _brace_places(host).items()}
    device_places = _brace_places(device)

    pieces, position = [], 0
    for function in find_device_functions(device):
        opener = host_braces.get(device_places[function.body[0]]) if function.body else None
        if opener is None or host.tokens[opener].start < position:  # absent, or a nested lambda
            continue
        host_body = range(opener, host.after(opener))
        if host.words(host_body) == device.words(function.body):
            continue
        body = _text_of(device, function.body)
        if function.runs_on_host_too:
            otherwise = _text_of(host, host_body)
            body = f"{{ if ({RUNTIME}takes_device_path()) {body} else {otherwise} }}"
        pieces += [host_text[position : host.tokens[opener].start], body]
        position = host.tokens[host_body[-1]].end
    return "".join([*pieces, host_text[position:]])
