// Fourier transforms on the device, by cuFFT. Link with -lcufft.
#pragma once

#include <cufft.h>

#include "../backends/cuda.cuh"
#include "complex.cuh"

namespace lab::detail {

// Transforms `count` planes of height x width values.
template <class T>
class DeviceFft {
  public:
    DeviceFft(std::int64_t count, std::int64_t height, std::int64_t width) {
        cufftHandle handle = 0;
        check_cufft(cufftCreate(&handle), "starting cuFFT");
        plan_.reset(new cufftHandle(handle));
        long long lengths[] = {height, width};
        const int rank = height == 1 ? 1 : 2;
        std::size_t work_bytes = 0;
        check_cufft(cufftMakePlanMany64(handle, rank, lengths + 2 - rank, nullptr, 1, 0, nullptr, 1,
                                        0, is_float ? CUFFT_C2C : CUFFT_Z2Z, count, &work_bytes),
                    "planning an FFT");
    }

    void transform(Tensor<Complex<T>>& data) {
        if constexpr (is_float) {
            auto* values = reinterpret_cast<cufftComplex*>(data.data());
            check_cufft(cufftExecC2C(*plan_, values, values, CUFFT_FORWARD), "an FFT");
        } else {
            auto* values = reinterpret_cast<cufftDoubleComplex*>(data.data());
            check_cufft(cufftExecZ2Z(*plan_, values, values, CUFFT_FORWARD), "an FFT");
        }
    }

  private:
    static constexpr bool is_float = std::is_same_v<T, float>;

    struct Destroy {
        void operator()(const cufftHandle* plan) const {
            cufftDestroy(*plan);
            delete plan;
        }
    };

    static void check_cufft(cufftResult status, const std::string& action) {
        if (status == CUFFT_SUCCESS) return;
        cudaGetLastError();  // or the next launch would be blamed
        const std::string why =
            status == CUFFT_ALLOC_FAILED ? "out of memory" : "cuFFT's error " + to_text(+status);
        throw DeviceError(DeviceError::launch, action + " failed: " + why);
    }

    std::unique_ptr<cufftHandle, Destroy> plan_;
};

}  // namespace lab::detail
