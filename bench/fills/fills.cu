// Fills 1 GiB with each factory. Every element is checked on the host before anything is timed.
#include "lab/factories.cuh"
#include "lab/harness.cuh"
#include "lab/timing.cuh"

using std::int64_t;

constexpr int64_t total_bytes = int64_t{1} << 30;

template <class T, class Fill, class Expected>
void measure(const std::string& name, const Fill& fill, const Expected& expected) {
    std::vector<T> reference(total_bytes / sizeof(T));
    for (std::size_t i = 0; i < reference.size(); ++i) reference[i] = static_cast<T>(expected(i));
    lab::run_kernel(name, reference, fill);

    lab::Tensor<T> out({static_cast<int64_t>(reference.size())});
    const double seconds = lab::median_seconds([&] { fill(out.data()); });
    std::printf("%s %.0f GB/s\n", name.c_str(), total_bytes / seconds / 1e9);
}

template <class T>
void measure_factories(const std::string& type) {
    constexpr int64_t n = total_bytes / sizeof(T), columns = 16384;
    measure<T>("zeros " + type, [](T* out) { lab::zeros_into(out, n); }, [](int64_t) { return 0; });
    measure<T>("ones " + type, [](T* out) { lab::ones_into(out, n); }, [](int64_t) { return 1; });
    measure<T>(
        "full " + type, [](T* out) { lab::full_into(out, n, 37); }, [](int64_t) { return 37; });
    measure<T>(
        "arange " + type, [](T* out) { lab::arange_into(out, n, -5, 3); },
        [](int64_t i) { return 3 * i - 5; });
    measure<T>(
        "linspace " + type, [](T* out) { lab::linspace_into(out, n, 0, 1000); },
        [](int64_t i) { return i == n - 1 ? 1000 : static_cast<double>(i) * (1000.0 / (n - 1)); });
    measure<T>(
        "eye " + type, [](T* out) { lab::eye_into(out, n / columns, columns); },
        [](int64_t i) { return i / columns == i % columns; });
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        measure<int>(
            "cudaMemset", [](int* out) { LAB_CHECK(cudaMemsetAsync(out, 0, total_bytes)); },
            [](int64_t) { return 0; });
        measure_factories<float>("float32");
        measure_factories<double>("float64");
    });
}
