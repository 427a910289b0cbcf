// A few values together. Kernels cannot call std::array's functions.
#pragma once

#include "portable.cuh"

namespace lab {

template <class T, int N>
struct Vec {
    static constexpr int size = N;

    LAB_HOST_DEVICE T& operator[](int i) { return values[i]; }
    LAB_HOST_DEVICE const T& operator[](int i) const { return values[i]; }

    T values[N];
};

// 16 bytes: the widest store that every GPU has, and what Philox makes in one go.
template <class T>
using Pack = Vec<T, 16 / sizeof(T)>;

}  // namespace lab
