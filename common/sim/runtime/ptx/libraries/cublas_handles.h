// What the cuBLAS calls share: a handle, its stream, and where it keeps scalars.
#pragma once

#include <last/cublas_v2.h>  // ours, whether or not the toolkit has one

#include "ptx/libraries/matrix.h"

namespace warpbook::detail::ptx {

template <class T>
constexpr cudaDataType type_of = sizeof(T) == 8 ? CUDA_R_64F : CUDA_R_32F;

cublasStatus_t refuse(cublasStatus_t status, const char* reason);
cublasStatus_t run_with_handle(const char* name, cublasHandle_t handle,
                               const std::function<void(LibraryCall&)>& body);
bool scalars_are_on_device(cublasHandle_t handle);

// An alpha or a beta. On the host it is read at the call, and on the device when the work runs.
class Scalar {
  public:
    Scalar(cublasHandle_t handle, const void* pointer, cudaDataType type)
        : place_{pointer, type, 1, 1, 1},
          is_on_device_(scalars_are_on_device(handle)),
          value_(is_on_device_ ? 0 : number_at(pointer, type)) {}

    double in(LibraryCall& call) const { return is_on_device_ ? call.fetch(place_)[0] : value_; }

  private:
    Matrix place_;
    bool is_on_device_;
    double value_;
};

}  // namespace warpbook::detail::ptx
