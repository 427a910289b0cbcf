"""Properties of the translator. What translated programs do is tested by the corpus."""

import re
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import ROOT, warpbook

from warpbook._errors import CompileError
from warpbook._translate import merge_passes, translate

BAIT = ["k<<<1, 2>>>(x);", "__shared__ int a[4];", "__global__ void f() {", "cudaFree(p);", "asm"]
contents = st.lists(st.sampled_from([*BAIT, "}", "(", "'", "é", "/", " "]), max_size=5).map("".join)

comments = st.one_of(
    contents.map(lambda text: f"/* {text} */"),
    contents.map(lambda text: f"/* {text}\n{text} */"),
    contents.map(lambda text: f"// {text}\n"),
)
literals = st.one_of(
    contents.map(lambda text: f'"{text}\\"{text}"'),
    contents.map(lambda text: f'R"x({text}")\n# 9 "fake.cu" 1 3\n{text})x"'),
    st.sampled_from(["'\"'", "'\\''", "1'000'000", 'u8"<<<"']),
)

# `@` stands for a literal, and any blank may become a line break or a comment.
PROGRAM = """
__constant__ const char * table [ ] = { @ , @ } ;
template < class T > __global__ void __launch_bounds__ ( 64 ) kernel ( T * out ) {
    __shared__ T tile [ 8 ] , * other ; extern __shared__ char raw [ ] ;
    use ( @ ) ; return ; }
int main ( ) { ns :: kernel < int > << < size ( @ ) , 4 >> > ( @ ) ; cudaFree ( get ( @ ) ) ; }
""".split()  # noqa: SIM905


@st.composite
def programs(draw):
    """A program, and the pieces of it that must come through untouched."""
    text, kept = "", []
    for word in PROGRAM:
        gap = draw(st.sampled_from([" ", " ", "\n"]) | comments)
        token = draw(literals) if word == "@" else word
        kept += [token] * (word == "@") + [gap] * bool(gap.strip())
        text += f"{token} {gap}"
    return text, kept


@given(programs())
def test_strings_comments_and_lines_are_left_alone(program):
    text, kept = program
    translated = translate(text)
    assert "launcher" in translated and "shared_variable" in translated

    before = after = 0
    for piece in kept:
        before, after = text.index(piece, before), translated.index(piece, after)
        assert text.count("\n", 0, before) == translated.count("\n", 0, after)
        before, after = before + len(piece), after + len(piece)
    assert translated.count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "code",
    [
        "friend ostream& operator<<<T>(ostream&, const Box<T>&);",
        "std::vector<std::vector<std::vector<int>>>(3); x = a << b >> (c);",
        "__attribute__((__noinline__)) int f();",
        "int r = check(cudaFree(p)); return (int)cudaFree(p); x = c ? y : cudaFree(p);",
        "cudaError_t cudaFree(void*); cudaCheck(cudaFree(p)); e = ({ cudaFree(p); });",
    ],
)
def test_plain_cpp_is_unchanged(code):
    assert translate(code) == code


CORPUS = [
    re.findall(r"\w+|\S", re.sub(r"(?m)^#.*|//.*", "", path.read_text()))
    for path in sorted((ROOT / "tests/sim/corpus/correct").glob("*.cu"))
]
FRAGMENTS = [*"<>(){}[];,=:*\"'#\\\n", "<<<", ">>>", "::", "operator", "static", "template", "x"]
FRAGMENTS += ["__global__", "__device__", "__shared__", "__constant__", "__launch_bounds__", "1"]


@st.composite
def damaged_programs(draw):
    words = list(draw(st.sampled_from(CORPUS)))
    for _ in range(draw(st.integers(1, 5))):
        at = draw(st.integers(0, len(words)))
        removed = draw(st.sampled_from([0, 1, 3, 10_000]))
        words[at : at + removed] = draw(st.lists(st.sampled_from(FRAGMENTS), max_size=3))
    return " ".join(words)


@settings(max_examples=600)
@example("__global__ operator")
@given(damaged_programs() | st.lists(st.sampled_from(FRAGMENTS)).map(" ".join) | st.text())
def test_malformed_source_never_breaks_the_translator(text):
    with suppress(CompileError):
        assert translate(text).count("\n") == text.count("\n")
    assert merge_passes(text, text) == text


@pytest.mark.parametrize(
    "line",
    [
        "void f() { k<<<1, 1>>(); }",
        "void f() { k<<<1>>>(); }",
        "void f() { k<<<1, 1>>>; }",
        "void f() { <<<1, 1>>>(); }",
        "void f() { k<<<1, 1>>>(7); }",
        "__global__ void g() { __shared__ float [4]; }",
        "__global__ void g(int n) { __shared__ float tile[n]; }",
        '__global__ void g() { "unclosed; }',
        "__global__ void g() { ) }",
    ],
)
def test_malformed_source_gets_an_error_at_its_line(source, compiler, line):
    program = source(f"__global__ void k() {{}}\n{line}\nint main() {{}}\n")
    done = warpbook("run", "--engine=source", program, CXX=compiler)
    assert done.returncode == 2
    assert "program.cu:2:" in done.stderr
    assert "error" in done.stderr
    assert "Traceback" not in done.stderr
