"""Turns preprocessed CUDA into plain C++ for the simulator's headers.

Working after the preprocessor means that macros, includes and #if need no handling here. Every
token stays on its line, so the compiler's errors and the debugger point at the original source.
What cannot be parsed is left as it is, for the compiler to explain.
"""

from warpbook._translate.architecture import merge_passes, tests_architecture
from warpbook._translate.designators import rewrite_vector_designators
from warpbook._translate.functions import find_device_functions, rewrite_kernel
from warpbook._translate.host_calls import refuse_host_calls
from warpbook._translate.instrument import instrument
from warpbook._translate.launches import keep_kernel_types, mark_ignored_results, rewrite_launches
from warpbook._translate.scope import refuse_library_headers, refuse_unsupported
from warpbook._translate.source import Source
from warpbook._translate.syntax import remove_keywords
from warpbook._translate.variables import declares_extern_variable, rewrite_variables

__all__ = ["declares_extern_variable", "merge_passes", "tests_architecture", "translate"]


def translate(text: str, *, linked_variables: bool = False) -> str:
    """`linked_variables` shares device variables between files, like nvcc's -rdc=true."""
    refuse_library_headers(text)
    source = Source(text)
    functions = find_device_functions(source)
    refuse_unsupported(source, functions)
    refuse_host_calls(source, functions)
    for function in functions:
        if function.is_kernel:
            rewrite_kernel(source, function)
    instrument(source, functions)
    rewrite_variables(source, functions, linked=linked_variables)
    rewrite_launches(source)
    keep_kernel_types(source)
    rewrite_vector_designators(source)
    mark_ignored_results(source)
    remove_keywords(source)
    return source.edited()
