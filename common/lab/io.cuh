// Device tensors from and to files. docs/files.md has the details.
#pragma once

#include "files.cuh"
#include "tensor.cuh"

namespace lab {

// Prints the reader's summary to `log`, unless that is null. For the names too, use read_file.
template <class T>
Tensor<T> load(const std::string& path, const CsvOptions& options = {}, std::FILE* log = stderr) {
    const HostTensor<T> file = read_file<T>(path, options);
    for (const std::string& line : file.summary) {
        if (log != nullptr) std::fprintf(log, "%s: %s\n", path.c_str(), line.c_str());
    }
    return Tensor<T>::from_host(file.values, file.shape);
}

template <class T>
void save(const std::string& path, const Tensor<T>& tensor,
          const std::vector<std::string>& names = {}) {
    write_file(path, HostTensor<T>{tensor.shape(), tensor.to_host(), names});
}

}  // namespace lab
