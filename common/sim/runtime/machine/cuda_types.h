// The stand-in headers, as the runtime sees them: threadIdx and its kin are writable here.
#pragma once

#define WARPBOOK_BUILTIN
#include "cuda_runtime.h"
#include "warpbook/float16.h"
#include "warpbook/fragments.h"
