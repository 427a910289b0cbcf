// Lab 04: a tensor in a CSV file. Text records neither its shape nor, unless asked, all its digits.
//
//   make run LAB=04     or     nvcc -arch=sm_80 04_tensor_csv_io.cu -o 04_tensor_csv_io
#include <algorithm>

#include "../common/lab/grid.cuh"
#include "../common/lab/harness.cuh"

using std::int64_t;

// ---- Kernels

// Many threads add to one counter, so the addition has to be atomic.
__global__ void count_byte_kernel(int* count, const char* text, int64_t size, char wanted) {
    const int64_t i = lab::global_index();
    if (i < size && text[i] == wanted) atomicAdd(count, 1);
}

// Counts where rows begin: at the first byte, and at any byte that follows a newline.
__global__ void count_rows_kernel(int* count, const char* text, int64_t size) {
    const int64_t i = lab::global_index();
    if (i < size && (i == 0 || text[i - 1] == '\n')) atomicAdd(count, 1);
}

// Compares bits, since == calls 0 and -0 equal, and a NaN unequal to itself.
__global__ void same_bits_kernel(int* same, const float* a, const float* b, int64_t n) {
    const int64_t i = lab::global_index();
    if (i < n) same[i] = __float_as_uint(a[i]) == __float_as_uint(b[i]);
}

// ---- Host references

// PLANTED BUG: a last row with no newline after it is not counted.
int count_rows_naive(const std::string& text) {
    return static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

int count_rows_fixed(const std::string& text) {
    const bool last_row_is_open = !text.empty() && text.back() != '\n';
    return count_rows_naive(text) + (last_row_is_open ? 1 : 0);
}

std::vector<int> same_bits_host(const std::vector<float>& a, const std::vector<float>& b) {
    std::vector<std::uint32_t> a_bits(a.size()), b_bits(b.size());
    std::memcpy(a_bits.data(), a.data(), a.size() * sizeof(float));
    std::memcpy(b_bits.data(), b.data(), b.size() * sizeof(float));
    std::vector<int> same(a.size());
    std::transform(a_bits.begin(), a_bits.end(), b_bits.begin(), same.begin(), std::equal_to<>());
    return same;
}

// ---- Writing and reading

// PLANTED BUG: what "%.1f" does. It keeps one decimal, and drops the rest in silence.
std::string one_decimal(float value) {
    std::array<char, 64> text{};
    char* end = text.data() + text.size();
    return {text.data(), std::to_chars(text.data(), end, value, std::chars_format::fixed, 1).ptr};
}

using Format = std::string (*)(float);

std::string to_csv(const std::vector<float>& values, std::size_t columns, Format format) {
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i) {
        text += format(values[i]) + ((i + 1) % columns == 0 ? "\n" : ",");
    }
    return text;
}

// Reads exactly rows x columns numbers. Knowing the shape, it can forgive a stray comma or blank
// line at the end of a row, and still refuse a file that holds anything else.
std::vector<float> from_csv(const std::string& text, int rows, int columns) {
    const auto refuse = [](int row, const std::string& problem) {
        return std::runtime_error("row " + std::to_string(row + 1) + " " + problem);
    };
    std::vector<float> values;
    const char *at = text.data(), *end = at + text.size();
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const auto [next, error] = std::from_chars(at, end, values.emplace_back());
            if (error != std::errc())
                throw refuse(row, "lacks number " + std::to_string(column + 1));
            at = next;
            if (at != end && *at == ',') {
                ++at;
            } else if (column + 1 < columns) {
                throw refuse(row, "lacks number " + std::to_string(column + 2));
            }
        }
        if (at != end && *at != '\n' && *at != '\r') throw refuse(row, "is too long");
        while (at != end && (*at == '\n' || *at == '\r')) ++at;
    }
    if (at != end) throw refuse(rows, "is one too many");
    return values;
}

// Writes a real file and reads it back. A tmpfile has no name, so it cannot be left behind.
std::string through_a_file(const std::string& text) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
    if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() ||
        std::fseek(file.get(), 0, SEEK_SET) != 0) {
        throw std::runtime_error("cannot write a temporary file");
    }
    std::string contents(text.size() + 1, '\0');
    contents.resize(std::fread(contents.data(), 1, contents.size(), file.get()));
    return contents;
}

// ---- Worked examples

// `launch(count, text, size)` adds to a counter that starts at zero.
template <class Launch>
int count_on_device(const char* name, const std::string& text, int expected, const Launch& launch) {
    return lab::run_kernel(name, std::vector{expected}, [&](int* count) {
        const auto bytes = lab::Tensor<char>::from_host({text.begin(), text.end()});
        LAB_CHECK(cudaMemset(count, 0, sizeof(int)));
        launch(count, bytes.data(), bytes.size());
    })[0];
}

int count_byte(const std::string& text, char wanted, int expected) {
    return count_on_device("count_byte_kernel", text, expected,
                           [&](int* count, const char* bytes, int64_t size) {
                               count_byte_kernel<<<lab::blocks_for(size), lab::block_size>>>(
                                   count, bytes, size, wanted);
                           });
}

int count_rows(const std::string& text) {
    return count_on_device("count_rows_kernel", text, count_rows_fixed(text),
                           [](int* count, const char* bytes, int64_t size) {
                               count_rows_kernel<<<lab::blocks_for(size), lab::block_size>>>(
                                   count, bytes, size);
                           });
}

std::string visible(const std::string& text) {
    std::string shown;
    for (const char c : text) shown += c == '\n' ? std::string("\\n") : std::string(1, c);
    return '"' + shown + '"';
}

void row_counts(const char* label, const std::string& contents) {
    const std::string text = through_a_file(contents);
    std::printf("%s: %s\n", label, visible(text).c_str());
    std::printf("count_rows_naive = %d\n", count_byte(text, '\n', count_rows_naive(text)));
    std::printf("count_rows_fixed = %d\n\n", count_rows(text));
}

void guess_shape(const std::string& contents) {
    const std::string text = through_a_file(contents), row = text.substr(0, text.find('\n'));
    const int commas =
        count_byte(row, ',', static_cast<int>(std::count(row.begin(), row.end(), ',')));
    std::printf("  %-22s counted as %d x %d; read as 3 x 2: ", visible(text).c_str(),
                count_rows(text), commas + 1);
    try {
        std::printf("%s\n", lab::join(from_csv(text, 3, 2)).c_str());
    } catch (const std::runtime_error& error) {
        std::printf("refused, %s\n", error.what());
    }
}

void round_trip(const char* label, const std::vector<float>& values, Format format) {
    const std::string text = through_a_file(to_csv(values, 2, format));
    const std::vector<float> loaded = from_csv(text, 3, 2);
    const auto same =
        lab::run_kernel("same_bits_kernel", same_bits_host(values, loaded), [&](int* out) {
            const auto before = lab::Tensor<float>::from_host(values, {3, 2});
            const auto after = lab::Tensor<float>::from_host(loaded, {3, 2});
            same_bits_kernel<<<1, lab::block_size>>>(out, before.data(), after.data(),
                                                     before.size());
        });
    std::printf("  %-8s  %td of %zu survive: %s\n", label, std::count(same.begin(), same.end(), 1),
                same.size(), visible(text).c_str());
}

int main() {
    return lab::run_lab(lab::WithoutGpu::print_host_references, [] {
        const std::vector<float> whole{1, 2, 3, 4, 5, 6};
        const std::string csv = to_csv(whole, 2, lab::to_text<float>);
        row_counts("With a final newline", csv);
        row_counts("Without one", csv.substr(0, csv.size() - 1));
        row_counts("An empty file", "");
        row_counts("A lone newline", "\n");

        std::printf("A shape that is counted, against one that is known\n");
        guess_shape(csv + "\n");
        guess_shape("1,2,\n3,4,\n5,6,\n");
        guess_shape("1,2\n3\n4,5,6\n");

        std::printf("\nA round trip of 1..6, compared bit for bit\n");
        round_trip("%.1f", whole, one_decimal);
        std::printf("The same with less convenient numbers\n");
        const std::vector<float> awkward{0.123f, 1.0f / 3, 1e-7f, -2.5f, 3.1415927f, 100.25f};
        round_trip("%.1f", awkward, one_decimal);
        round_trip("shortest", awkward, lab::to_text<float>);
    });
}
