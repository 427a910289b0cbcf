"""Tells the runtime of a thread's own variables, where it could not otherwise see their faults.

    float sum;         float sum; declare_local(&sum, ..., starts_unset);
    float window[4];   float w[4]; char room[...]; auto& window = fence_local(&w, ..., room);

Only an array whose address is taken needs fences: subscripts.py checks the indices of all.
common/sim/runtime/source/locals.h says what the runtime does with these.
"""

from collections.abc import Iterator

from warpbook._translate.functions import DeviceFunction
from warpbook._translate.source import Source
from warpbook._translate.statements import (
    NUMBER_WORDS,
    Variable,
    after_member_or_element,
    declared_at,
    is_unqualified,
    is_users_code,
    parameters_in,
    plain_function_bodies,
    statement_end,
    statement_starts,
)
from warpbook._translate.subscripts import check_subscripts, is_under_ampersand
from warpbook._translate.syntax import RUNTIME

_UNSET, _COPY, _NEAR_SHUFFLES = "starts_unset", "starts_as_copy", "is_near_shuffles"
_BEFORE_A_STATEMENT = (";", "{", "}", ")", "else")


def _is_unset(variable: Variable) -> bool:
    is_constant = "const" in variable.specifiers and "*" not in variable.specifiers
    return variable.is_on_stack and variable.initialiser is None and not is_constant


def _may_be_record(variable: Variable) -> bool:
    words = variable.specifiers
    return not words & {"*", "&", "size_t"} and ("<" in words or not words & NUMBER_WORDS)


def _has_bit_fields(source: Source) -> bool:
    """To set one of these is to read its neighbours."""
    return any(
        source.is_name(i - 1)
        and (source.is_name(i - 2) or source[i - 2] == ",")
        and source[i - 2] != "case"
        and source[i + 2] in (";", ",")
        and is_users_code(source, i)
        for i in source.find(":")
    )


def _arguments(source: Source, variable: Variable, facts: list[str], spelling: str = "") -> str:
    name = source[variable.name]
    spelling = spelling or name
    element = spelling + "[0]" * variable.dimensions
    return (
        f"(const void*)__builtin_addressof({spelling}), sizeof {spelling}, "
        f'{RUNTIME}local_type<decltype({element})>, "{name}", '
        + (" | ".join(RUNTIME + fact for fact in facts) or "0")
    )


def _declare(source: Source, variable: Variable, facts: list[str]) -> None:
    call = f"{RUNTIME}declare_local({_arguments(source, variable, facts)})"
    end = variable.statement.stop
    if source[variable.statement.start - 1] != "(":
        source.insert_after(end, f" {call};")
    elif "auto" not in variable.specifiers:  # the head of a `for` has room for no statement
        source.insert_before(end, f", *warpbook_{source[variable.name]} = ({call}, nullptr)")


def _fence(source: Source, variable: Variable, facts: list[str]) -> None:
    name = source[variable.name]
    plain, room = f"warpbook_plain_{name}", f"warpbook_room_{name}"
    source.replace(variable.name, plain)
    source.insert_after(
        variable.statement.stop,
        f" char {room}[sizeof {plain} > {RUNTIME}largest_fenced_array ? 1 : "
        f"sizeof {plain} + 3 * {RUNTIME}fence_bytes]; "
        f"decltype({plain})& {name} = *(decltype({plain})*){RUNTIME}fence_local("
        f"{_arguments(source, variable, facts, plain)}, __alignof__({plain}), "
        f"{room}, sizeof {room});",
    )


class _Body:
    """A device function, with the lambdas in it."""

    def __init__(self, source: Source, function: DeviceFunction) -> None:
        self.source, self.function, self.tokens = source, function, function.body
        starts = statement_starts(source, function.body)
        self.variables = [variable for start in starts for variable in declared_at(source, start)]
        self.unset = [variable for variable in self.variables if _is_unset(variable)]

    def _mentions(self, variable: Variable) -> Iterator[int]:
        name, source = self.source[variable.name], self.source
        later = range(variable.name + 1, self.tokens.stop)
        return (i for i in later if source[i] == name and is_unqualified(source, i))

    def _subscripted(self, name: int) -> tuple[int, int]:
        """How many subscripts follow the name, and where they end."""
        count, index = 0, name + 1
        while self.source[index] == "[":
            count, index = count + 1, self.source.after(index)
        return count, index

    def _needs_fences(self, variable: Variable) -> bool:
        if not variable.dimensions or not variable.is_on_stack:
            return False
        source, mentions = self.source, list(self._mentions(variable))
        is_pointed_at = any(
            self._subscripted(i)[0] < variable.dimensions or is_under_ampersand(source, i)
            for i in mentions
        )
        # The array becomes a reference, which no jump may cross, and which comes a little later.
        rest = range(variable.statement.stop, self.tokens.stop)
        index = rest.start
        while source[index] not in ("}", ")", "", "case", "default"):
            index = source.after(index)
        is_jumped_over = source[index] != "}" or "goto" in source.words(self.tokens)
        has_own_type = any(source[i - 2] == "decltype" for i in mentions)
        return is_pointed_at and not is_jumped_over and not has_own_type and mentions[0] in rest

    def _facts(self, variable: Variable, *facts: str) -> list[str]:
        is_whole = any(
            self.source[self._subscripted(i)[1]] != "." for i in self._mentions(variable)
        )
        return [*facts, *["is_passed_whole"] * (is_whole and _may_be_record(variable))]

    def _is_part_of(self, tokens: range | None, names: set[str]) -> bool:
        """Whether the tokens only name one of these variables, or a member or element of it."""
        return (
            tokens is not None
            and self.source[tokens.start] in names
            and after_member_or_element(self.source, tokens.start) == tokens.stop
        )

    def _allow_copies(self, watched: set[str]) -> None:
        """`previous = current;` uses neither, and leaves `previous` unset if `current` is."""
        source = self.source
        for start in self.tokens:
            if source[start] not in watched or source[start - 1] not in _BEFORE_A_STATEMENT:
                continue
            sign = after_member_or_element(source, start)
            end = statement_end(source, sign)
            if source[sign] + source[end] == "=;" and self._is_part_of(
                range(sign + 1, end), watched
            ):
                target = f"(const void*)__builtin_addressof({source[start]})"
                source.insert_before(start, f"{RUNTIME}begin_copy(), ")
                source.insert_before(end, f", {RUNTIME}end_copy({target})")

    def _forget_discarded(self, shuffles: set[str]) -> None:
        """A shuffle that stands as a statement has no result to carry anything."""
        source = self.source
        for index in self.tokens:
            if source[index] in shuffles and source[index - 1] in _BEFORE_A_STATEMENT:
                is_cast = source[index - 1] == ")" and source[index - 2] != "void"
                opener = source.partners.get(index - 1, 0)
                if source[source.after(index + 1)] == ";" and (
                    not is_cast or source[opener - 1] in ("if", "for")
                ):
                    source.insert_before(source.after(index + 1), f", {RUNTIME}end_copy()")

    def _receive(self, *, takes_records: bool, near: list[str]) -> set[str]:
        """Gives the names of the parameters that it watches."""
        source, names = self.source, set()
        for parameter in parameters_in(source, self.function.head.stop):
            is_value = not parameter.specifiers & {"*", "&"} and not parameter.dimensions
            is_record = takes_records and _may_be_record(parameter)
            if is_value and (is_record or (near and not self.function.is_kernel)):
                facts = self._facts(parameter, _COPY, "is_parameter", *near)
                call = f" {RUNTIME}declare_local({_arguments(source, parameter, facts)});"
                source.insert_after(self.tokens.start, call)
                names.add(source[parameter.name])
        return names

    def watch(self, shuffles: set[str], *, takes_records: bool, skips_records: bool) -> set[str]:
        """`shuffles` is empty unless this is near one. Gives the names of what may be unset."""
        source, near = self.source, [_NEAR_SHUFFLES] * bool(shuffles)
        watched = self._receive(takes_records=takes_records, near=near)
        for variable in self.variables:
            if not variable.is_on_stack:
                continue
            is_value = "*" not in variable.specifiers and source[variable.name + 1] != "("
            is_copy = is_value and self._is_part_of(variable.initialiser, watched)
            facts = []
            if skips_records and _may_be_record(variable):
                pass
            elif _is_unset(variable):
                facts = self._facts(variable, _UNSET, *near)
            elif is_copy or (near and is_value and self._may_change(variable)):
                facts = self._facts(variable, _COPY, *near)
            if self._needs_fences(variable):
                _fence(source, variable, facts)
            elif facts:
                _declare(source, variable, facts)
            if facts:
                watched.add(source[variable.name])
            if facts and is_copy and not near and source[variable.statement.start - 1] != "(":
                source.insert_before(variable.statement.start, f"{RUNTIME}begin_copy(); ")
                source.insert_after(variable.statement.stop, f" {RUNTIME}end_copy();")
        if near:
            self._forget_discarded(shuffles)
        elif watched:
            self._allow_copies(watched)
        return watched

    def _may_change(self, variable: Variable) -> bool:
        """A constant with a plain number for its value is not worth watching."""
        value = variable.initialiser or range(0)
        return "const" not in variable.specifiers or any(map(self.source.is_name, value))

    def given_whole(self, names: set[str]) -> Iterator[str]:
        """The functions that get one of these variables as an argument."""
        source = self.source
        for opener in (i for i in self.tokens if source[i] == "(" and source.is_name(i - 1)):
            index = opener + 1
            while index < source.after(opener) - 1:
                if source[index] in names and source[index - 1] in ("(", ","):
                    yield source[opener - 1]
                index = source.after(index)


def _mark_host_records(source: Source, functions: list[DeviceFunction]) -> bool:
    """Fills the host's unset structs, where they may be a kernel's arguments. True if any are."""
    kernels = [f for f in functions if f.is_kernel and is_users_code(source, f.head.stop)]
    parameters = [p for kernel in kernels for p in parameters_in(source, kernel.head.stop)]
    types = {word for p in filter(_may_be_record, parameters) for word in p.specifiers}
    if not types:
        return False
    takes_any_type = any(types & set(source.words(kernel.head)) - {"void"} for kernel in kernels)
    on_device, found = {function.body.start for function in functions}, False
    for body in (b for b in plain_function_bodies(source) if b.start not in on_device):
        for start in statement_starts(source, body):
            for variable in filter(_is_unset, declared_at(source, start)):
                if _may_be_record(variable) and (takes_any_type or variable.specifiers & types):
                    _declare(source, variable, [_UNSET])
                    found = True
    return found


def watch_own_variables(
    source: Source,
    functions: list[DeviceFunction],
    editable: list[DeviceFunction],
    graph: dict[str, set[str]],
) -> None:
    """`editable` are those of `functions` that may be changed, and that lie in no other."""
    bodies = [_Body(source, function) for function in editable]
    called = set().union(*graph.values())
    shuffles = {name for name in called if "shfl" in name}
    shuffles |= {name for name, callees in graph.items() if callees & shuffles}
    if not any(body.unset and body.function.name in shuffles for body in bodies):
        shuffles = set()
    skips_records = _has_bit_fields(source)
    host_has_records = not skips_records and _mark_host_records(source, functions)

    given: set[str] = set()
    for body in reversed(bodies):  # callers mostly come after the functions that they call
        function = body.function
        takes_records = host_has_records if function.is_kernel else function.name in given
        watched = body.watch(
            shuffles if function.name in shuffles else set(),
            takes_records=takes_records and not skips_records,
            skips_records=skips_records,
        )
        given.update(body.given_whole(watched) if watched else ())
    check_subscripts(source, {body.tokens: body.variables for body in bodies})
