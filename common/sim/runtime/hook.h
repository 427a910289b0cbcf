// The runtime is a shared library that hides all but the stand-in headers' functions, and these.
#pragma once

#define WARPBOOK_HOOK extern "C" __attribute__((visibility("default")))

// Keeps a function out of the hooks that inline everything else.
#define WARPBOOK_RARE __attribute__((noinline))
