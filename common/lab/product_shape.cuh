// The shape of a matrix product: an m x k matrix times a k x n one.
#pragma once

#include "command_line.cuh"
#include "tensor/shape.cuh"

namespace lab {

struct ProductShape {
    std::int64_t m, n, k;
};

inline std::string to_string(ProductShape shape) {
    return std::to_string(shape.m) + " x " + std::to_string(shape.n) + " x " +
           std::to_string(shape.k);
}

// Reads the words M N K. It refuses a shape whose counts could overflow, even after padding.
inline ProductShape read_shape(const CommandLine& line) {
    line.refuse_other_options();
    if (line.words.size() != 3) line.refuse("give three dimensions");
    Shape sizes;
    double padded_work = 1;
    for (const std::string name : {"M", "N", "K"}) {
        sizes.push_back(line.parse<std::int64_t>(name, line.words[sizes.size()]));
        if (sizes.back() < 0) line.refuse(name + " is negative");
        padded_work *= static_cast<double>(sizes.back()) + 128;
    }
    if (padded_work > 0x1p62) line.refuse("M x N x K overflows: padded, it must stay below 2^62");
    return {sizes[0], sizes[1], sizes[2]};
}

}  // namespace lab
