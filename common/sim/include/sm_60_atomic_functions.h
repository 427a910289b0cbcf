// Programs include this out of habit; what the simulator offers of it is in the main header.
#pragma once

#include "cuda_runtime.h"
