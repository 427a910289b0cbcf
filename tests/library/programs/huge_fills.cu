// Fills of more than 2^32 elements, poisoned first, and checked element by element. For a GPU.
#include "lab/factories.cuh"
#include "lab/harness.cuh"

using std::int64_t;

template <class Expected>
__global__ void count_wrong_kernel(unsigned long long* wrong, const float* data, int64_t count,
                                   Expected expected) {
    const int64_t i = lab::global_index();
    if (i < count && !(data[i] == expected(i))) atomicAdd(wrong, 1);
}

struct Ramp {
    __device__ float operator()(int64_t i) const { return static_cast<float>(start + step * i); }
    double start, step;
};

struct Identity {
    __device__ float operator()(int64_t i) const { return i % side - i / side == 1; }
    int64_t side;
};

template <class Fill, class Expected>
void report(const char* name, int64_t count, const Fill& fill, Expected expected) {
    lab::Tensor<float> data({count});
    lab::poison(data);
    fill(data.data());
    auto wrong = lab::Tensor<unsigned long long>::from_host({0});
    count_wrong_kernel<<<lab::blocks_for(count), lab::block_size>>>(wrong.data(), data.data(),
                                                                    count, expected);
    lab::check_launch(name);
    float last = 0;
    LAB_CHECK(cudaMemcpy(&last, data.data() + count - 1, sizeof last, cudaMemcpyDeviceToHost));
    std::printf("%s: %llu wrong, last %g\n", name, wrong.to_host()[0], last);
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        constexpr int64_t n = (int64_t{1} << 32) + 5, side = 65'537;
        constexpr double start = -4294967296.0;
        report("full", n, [](float* out) { lab::full_into(out, n, 7); }, Ramp{7, 0});
        report("arange", n, [](float* out) { lab::arange_into(out, n, start, 1); }, Ramp{start, 1});
        report(
            "linspace", n, [](float* out) { lab::linspace_into(out, n, start, 4); },
            Ramp{start, 1});
        report(
            "eye", side * side, [](float* out) { lab::eye_into(out, side, side, 1); },
            Identity{side});
    });
}
