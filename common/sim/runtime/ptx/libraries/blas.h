// The linear algebra behind the cuBLAS calls. All of it is computed in double, and rounded once.
#pragma once

#include "ptx/libraries/matrix.h"

namespace warpbook::detail::ptx {

// c = alpha a b + beta c, where a and b may be stored transposed.
struct MatrixProduct {
    Matrix a, b, c;
    bool a_is_transposed, b_is_transposed;
};

// With a beta of 0, what c held does not matter.
void compute_product(LibraryCall& call, const MatrixProduct& product, double alpha, double beta);

}  // namespace warpbook::detail::ptx
