// Linked into a program to time each of its launches. The linker sends the program's calls of X to
// __wrap_X, and the calls of __real_X here to NVIDIA's X.
#include <cstdio>
#include <cstdlib>

#include "stopwatch.cuh"

namespace {

// Writes a line with the grid, the block and the microseconds.
template <class Launch>
cudaError_t timed(const void* kernel, dim3 grid, dim3 block, cudaStream_t stream,
                  const Launch& launch) {
    static FILE* const times = std::fopen(std::getenv("WARPBOOK_GPU_TIMES"), "a");
    thread_local bool is_timing = false;  // the stopwatch launches a kernel too
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    if (!is_timing) cudaStreamIsCapturing(stream, &capture);
    if (is_timing || capture != cudaStreamCaptureStatusNone) return launch();

    cudaFuncAttributes attributes{};
    cudaFuncGetAttributes(&attributes, kernel);  // or the launch would have to load the kernel
    cudaError_t status = cudaSuccess;
    is_timing = true;
    const float time = warpbook::detail::microseconds_of([&] { status = launch(); }, stream);
    is_timing = false;
    if (status != cudaSuccess) return status;
    std::fprintf(times, "%u %u %u %u %u %u %.2f\n", grid.x, grid.y, grid.z, block.x, block.y,
                 block.z, time);
    std::fflush(times);
    return status;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
extern "C" {

cudaError_t __real_cudaLaunchKernel(const void*, dim3, dim3, void**, size_t, cudaStream_t);
cudaError_t __real_cudaLaunchKernelExC(const cudaLaunchConfig_t*, const void*, void**);

cudaError_t __wrap_cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                    size_t shared_bytes, cudaStream_t stream) {
    return timed(kernel, grid, block, stream, [&] {
        return __real_cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
    });
}

#if CUDART_VERSION >= 13000  // which sends <<< >>> this way
cudaError_t __real___cudaLaunchKernel(cudaKernel_t, dim3, dim3, void**, size_t, cudaStream_t);

cudaError_t __wrap___cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments,
                                      size_t shared_bytes, cudaStream_t stream) {
    return timed(kernel, grid, block, stream, [&] {
        return __real___cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
    });
}
#endif

cudaError_t __wrap_cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                       void** arguments) {
    return timed(kernel, config->gridDim, config->blockDim, config->stream,
                 [&] { return __real_cudaLaunchKernelExC(config, kernel, arguments); });
}
}
// NOLINTEND(bugprone-reserved-identifier)
