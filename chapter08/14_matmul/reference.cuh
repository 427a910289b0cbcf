// Random matrices, and their product on the host with a bound on a tensor core's error.
#pragma once

#include "../../common/lab/compare.cuh"
#include "../../common/lab/generator.cuh"
#include "any_shape.cuh"

// The values that a matrix holds, exactly, beside its copy on the device.
template <class T>
struct Operand {
    Operand(const std::vector<float>& wanted, const lab::Shape& shape) {
        const std::vector<T> stored(wanted.begin(), wanted.end());
        for (const T& x : stored) values.push_back(static_cast<float>(x));
        tensor = lab::Tensor<T>::from_host(stored, shape);
    }

    double at(int64_t row, int64_t column, bool transposed) const {
        return values[transposed ? column * tensor.shape()[1] + row
                                 : row * tensor.shape()[1] + column];
    }

    std::vector<double> values;
    lab::Tensor<T> tensor;
};

// From -1 to 1, or for INT8 all that it holds.
template <class T>
Operand<T> random_operand(lab::Generator rng, int64_t rows, int64_t columns,
                          bool transposed = false) {
    std::vector<float> values(lab::element_count({rows, columns}, sizeof(double)));
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = std::is_integral_v<T> ? rng.uniform_int<int>(i, -128, 128)
                                          : rng.uniform<float>(i, -1, 1);
    }
    return {values, transposed ? lab::Shape{columns, rows} : lab::Shape{rows, columns}};
}

// Compares every `stride`th element of c with the product in double, and throws a Mismatch.
//
// A tensor core cuts a float sum short: it may lose 2^-23 of the total so far with each of k
// products. That total is at most the sum of the products' sizes. TF32 also rounds both factors, by
// 2^-11 each.
template <class Precision, class T, class Sum>
void check_product(const std::string& name, const std::vector<Sum>& c, const Operand<T>& a,
                   const Operand<T>& b, Transpose transpose, int64_t stride = 1) {
    const lab::ProductShape shape = shape_of_product(a.tensor.shape(), b.tensor.shape(), transpose);
    const double of_inputs = std::is_same_v<Precision, lab::Tf32> ? 0x1p-10 + 0x1p-22 : 0;
    const double relative = std::is_integral_v<Sum> ? 0 : of_inputs + (shape.k + 1) * 0x1p-23;
    for (int64_t i = 0; i < shape.m * shape.n; i += stride) {
        double sum = 0, sizes = 0;
        for (int64_t j = 0; j < shape.k; ++j) {
            const double product =
                a.at(i / shape.n, j, transpose.a) * b.at(j, i % shape.n, transpose.b);
            sum += product;
            sizes += std::fabs(product);
        }
        if (std::fabs(c.at(i) - sum) <= relative * sizes) continue;  // which a NaN fails
        throw lab::Mismatch(name + ", " + to_string(shape) + ": row " + lab::to_text(i / shape.n) +
                            ", column " + lab::to_text(i % shape.n) + " is " + lab::to_text(c[i]) +
                            ", but the reference has " + lab::to_text(sum));
    }
}

// Gives what launch(c) leaves in a poisoned buffer.
template <class Sum, class Launch>
std::vector<Sum> result_of(int64_t count, const Launch& launch) {
    lab::Tensor<Sum> c({count});
    lab::poison(c);
    launch(c.data());
    return c.to_host();
}
