// The precisions that tensor cores multiply in, and the check that a GPU has them.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "check.cuh"

// nvcc compiles kernels once for each architecture that it is asked for, with __CUDA_ARCH__ set.
// Before compute capability 8.0, WMMA has neither BF16 nor TF32.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#define LAB_HAS_AMPERE_WMMA false
#else
#define LAB_HAS_AMPERE_WMMA true
#endif

namespace lab {

namespace wmma = nvcuda::wmma;

// Each names the type in memory, the type in a fragment and the type of the sums. `depth` is the K
// of one WMMA call. A kernel's body belongs inside `if constexpr (Precision::compiles)`.
struct Fp16 {
    using Stored = __half;
    using Element = __half;
    using Sum = float;
    static constexpr const char* name = "FP16";
    static constexpr int depth = 16, least_capability = 70;
    static constexpr bool compiles = true;
};

struct Bf16 {
    using Stored = __nv_bfloat16;
    using Element = __nv_bfloat16;
    using Sum = float;
    static constexpr const char* name = "BF16";
    static constexpr int depth = 16, least_capability = 80;
    static constexpr bool compiles = LAB_HAS_AMPERE_WMMA;
};

struct Tf32 {
    using Stored = float;
    using Sum = float;
    static constexpr const char* name = "TF32";
    static constexpr int depth = 8, least_capability = 80;
    static constexpr bool compiles = LAB_HAS_AMPERE_WMMA;

#if LAB_HAS_AMPERE_WMMA
    using Element = wmma::precision::tf32;
    __device__ static float rounded(float x) { return wmma::__float_to_tf32(x); }
#else
    __device__ static float rounded(float /*x*/) { return NAN; }
#endif
};

struct Int8 {
    using Stored = signed char;
    using Element = signed char;
    using Sum = int;
    static constexpr const char* name = "INT8";
    static constexpr int depth = 16, least_capability = 72;
    static constexpr bool compiles = true;
};

// Compute capability 8.0 is written 80.
template <class Precision>
void require_capability(int capability, const std::string& of_what) {
    const auto text = [](int c) { return std::to_string(c / 10) + "." + std::to_string(c % 10); };
    if (capability >= Precision::least_capability) return;
    throw std::runtime_error(std::string(Precision::name) + " needs compute capability " +
                             text(Precision::least_capability) + ", but " + of_what + " " +
                             text(capability) + ". DEVICE=sim has every precision");
}

// Throws unless both the GPU and the code that was built for this kernel have the precision.
template <class Precision, class Kernel>
void require_tensor_cores(Kernel* kernel) {
    int device = 0, major = 0, minor = 0;
    LAB_CHECK(cudaGetDevice(&device));
    LAB_CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
    LAB_CHECK(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device));
    require_capability<Precision>(10 * major + minor, "this GPU has");

    cudaFuncAttributes built{};
    LAB_CHECK(cudaFuncGetAttributes(&built, kernel));
    require_capability<Precision>(built.ptxVersion, "nvcc's -arch was");
}

}  // namespace lab
