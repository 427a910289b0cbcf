// A libFuzzer harness: `make fuzz ARGS=csv`. Any input must give a table or a FileError, and the
// same table however the work is cut into pieces.
#include "lab/files.cuh"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const unsigned stated = data[0];
    const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
    lab::CsvOptions options;
    options.threads = 1;
    if ((stated & 0x80) != 0) {
        if ((stated & 1) != 0) options.separator = std::string_view(",;\t \n")[size % 5];
        if ((stated & 2) != 0) options.decimal = size % 2 == 0 ? ',' : '.';
        if ((stated & 4) != 0) options.header = size % 3 == 0;
        if ((stated & 8) != 0) options.skip_lines = options.skip_last = size % 2;
        if ((stated & 16) != 0) options.leave_out = {{1 + size % 3}};
        if ((stated & 32) != 0) options.encoding = static_cast<lab::Encoding>(size % 4);
        if ((stated & 64) != 0) options.columns = 1 + size % 2;
    } else if ((stated & 0x40) != 0) {
        options.table = stated % 4;
    }

    lab::HostTensor<float> whole;
    try {
        whole = lab::parse_csv<float>(bytes, options);
    } catch (const lab::FileError&) {
        return 0;
    }
    lab::detail::check_fills_shape(whole);
    lab::detail::csv::Notes notes;
    const auto pieces =
        lab::detail::csv::parse<float>({bytes, options.encoding}, options, notes, 1 + size % 17);
    const bool agrees =
        !whole.values.empty() && pieces.shape == whole.shape && pieces.summary == whole.summary &&
        std::memcmp(pieces.values.data(), whole.values.data(), 4 * whole.values.size()) == 0;
    if (!agrees) std::abort();
    return 0;
}
