"""A compiler's error in a launch or a __shared__ variable, in terms of what the user wrote.

The translator has turned both into templates, and the compiler's own message is all about those.
"""

import re

from warpbook._paths import SIM_HEADERS

_ERROR = re.compile(r"(?m)^(\S.*?:\d+):\d+: error: (.*)")
_OUR_TEMPLATES = re.compile(
    r"(Typed|Deducing)Launcher|LaunchConfig|warpbook_f\b|launch_with|shared_variable"
)
_IN_FUNCTION = re.compile(r"(?m)^\S.*: In (?!substitution)\w")
_POSITION = re.compile(r"(?:for|of) argument (\d+)|(\d+)(?:st|nd|rd|th) argument")
_CONVERSION = re.compile(
    r"(?:no known conversion (?:for argument \d+ )?|invalid conversion )"
    r"from '(.*?)'(?: [({]aka '.*?'[)}])? to '(.*?)'"
)
_LOSES_CONST = re.compile(r"argument \('(.*?)'.*would lose const")
_CALLED = re.compile(r"no matching function for call to '([^'(]*)")
_WHY_NOT = re.compile(
    r"(?m)note: (?:candidate [\w ]+?: | +)((?:deduced conflict|requires|candidate expects|could).*)"
)


def _wrong_argument(messages: str) -> str:
    position = _POSITION.search(messages)
    which = f"argument {position[1] or position[2]}" if position else "an argument"
    if conversion := _CONVERSION.search(messages):
        given, wanted = (name.replace(" *", "*") for name in conversion.groups())
        advice = ": pass the pointer itself, with no &" if given == f"{wanted}*" else ""
        return f"{which} of this launch has type {given}, but the kernel takes {wanted}{advice}"
    if constant := _LOSES_CONST.search(messages):
        given = constant[1].replace(" *", "*")
        return f"{which} of this launch has type {given}, but the kernel's parameter is not const"
    return f"{which} of this launch does not have the type that the kernel takes"


def _cause(error: str, messages: str) -> str:
    if "shared_variable" in error:
        return (
            "the size of a __shared__ array must be a constant: use a constexpr number, or declare "
            "it `extern __shared__` and give its bytes as the third number in <<< >>>"
        )
    if "LaunchConfig" in error:
        return "<<< >>> takes a grid and a block, and then perhaps shared bytes and a stream"
    if "TypedLauncher" in error:
        return _wrong_argument(messages)
    if called := _CALLED.match(error):
        why_not = _WHY_NOT.search(messages)
        return f"these arguments do not fit {called[1]}" + (f": {why_not[1]}" if why_not else "")
    return error


def reworded(messages: str) -> str:
    """The first error alone, if it is about our templates. Otherwise all, as they are."""
    errors = _ERROR.finditer(messages)
    first = next(errors, None)
    if first is None or first[1].startswith(str(SIM_HEADERS)):  # a static_assert speaks for itself
        return messages
    later = next((x for x in errors if x[1] != first[1] and "/include/c++/" not in x[1]), None)
    # GCC says in which function an error is before it says what it is.
    end = later.start() if later else len(messages)
    next_function = _IN_FUNCTION.search(messages, first.end(), end)
    about_first = messages[: next_function.start() if next_function else end]
    if not _OUR_TEMPLATES.search(about_first):
        return messages
    more = "\n(There are more errors. They may go away with this one.)" if later else ""
    return f"{first[1]}: error: {_cause(first[2], about_first)}{more}"
