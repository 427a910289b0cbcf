// Short names for the corpus's WMMA programs.
#pragma once

#include <mma.h>

#include "corpus.h"

using namespace nvcuda::wmma;
using A = fragment<matrix_a, 16, 16, 16, half, row_major>;
using B = fragment<matrix_b, 16, 16, 16, half, col_major>;
using Sum = fragment<accumulator, 16, 16, 16, float>;
