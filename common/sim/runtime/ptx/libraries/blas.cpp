#include "ptx/libraries/blas.h"

#include <algorithm>

namespace warpbook::detail::ptx {
namespace {

std::vector<double> fetch_turned(LibraryCall& call, const Matrix& matrix, bool is_transposed) {
    std::vector<double> stored = call.fetch(matrix);
    if (!is_transposed) return stored;
    std::vector<double> turned(stored.size());
    for (std::int64_t column = 0; column < matrix.columns; ++column) {
        for (std::int64_t row = 0; row < matrix.rows; ++row) {
            turned[row * matrix.columns + column] = stored[column * matrix.rows + row];
        }
    }
    return turned;
}

}  // namespace

void compute_product(LibraryCall& call, const MatrixProduct& product, double alpha, double beta) {
    const std::vector<double> a = fetch_turned(call, product.a, product.a_is_transposed);
    const std::vector<double> b = fetch_turned(call, product.b, product.b_is_transposed);
    const std::size_t m = product.a_is_transposed ? product.a.columns : product.a.rows;
    const std::size_t n = product.b_is_transposed ? product.b.rows : product.b.columns;
    const std::size_t depth = product.a_is_transposed ? product.a.rows : product.a.columns;
    std::vector<double> c = beta != 0 ? call.fetch(product.c) : std::vector<double>(m * n);
    for (double& element : c) element *= beta;

    constexpr std::size_t cached_columns = 32;  // of a
    for (std::size_t first = 0; first < depth; first += cached_columns) {
        for (std::size_t column = 0; column < n; ++column) {
            for (std::size_t k = first; k < std::min(first + cached_columns, depth); ++k) {
                const double factor = alpha * b[column * depth + k];
                for (std::size_t row = 0; row < m; ++row) {
                    c[column * m + row] += factor * a[k * m + row];
                }
            }
        }
    }
    call.deliver(product.c, c);
}

}  // namespace warpbook::detail::ptx
