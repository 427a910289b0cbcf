// How a library that works on the host reads and writes a program's device memory. It does so by
// copies in the library's stream, so the usual checks find a wrong size or a missing wait.
#pragma once

#include <library_types.h>

#include <vector>

#include "api/capture.h"

namespace warpbook::detail::ptx {

// Stored by columns. A vector is one row, with its step as the stride.
struct Matrix {
    const void* memory;
    cudaDataType type;
    std::int64_t rows, columns, stride;
};

std::size_t bytes_of(cudaDataType type);
double number_at(const void* memory, cudaDataType type);
void put_number(void* memory, cudaDataType type, double value);

// One call of a library, as it runs in a stream. After a failure it does nothing more.
struct LibraryCall {
    std::vector<double> fetch(const Matrix& matrix);
    void deliver(const Matrix& matrix, const std::vector<double>& values);
    void move_bytes(const Matrix& matrix, void* packed, bool to_device);

    const char* name;
    cudaStream_t stream;
    cudaError_t status = cudaSuccess;
};

// Runs `body` now, or makes a node of it if the stream is being captured.
cudaError_t run_library_call(const char* name, cudaStream_t stream,
                             const std::function<void(LibraryCall&)>& body);

// Reports that the library refuses a call. It is a finding unless the program looks at the result.
void refuse_library_call(const char* error, const char* reason);

}  // namespace warpbook::detail::ptx
