// A libFuzzer harness: `make fuzz ARGS=npy`. Any input must give a tensor or a FileError.
#include "lab/npy/files.cuh"

template <class T>
bool is_read(std::string_view bytes) {
    try {
        lab::detail::check_fills_shape(lab::parse_npy<T>(bytes));
        return true;
    } catch (const lab::FileError&) {
        return false;
    }
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    const bool as_narrower = is_read<float>(bytes) | is_read<std::int32_t>(bytes);
    if (is_read<double>(bytes) < as_narrower) std::abort();  // a double holds whatever those do
    return 0;
}
