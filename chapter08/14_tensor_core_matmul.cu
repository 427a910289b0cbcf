// Lab 14: a matrix product on tensor cores. First right, for any shape, layout and precision; then
// fast, in six steps. The kernels are in 14_matmul/, a step a file.
//
//   make run LAB=14   or   nvcc -arch=sm_80 14_tensor_core_matmul.cu -o 14_tensor_core_matmul
//   make run LAB=14 ARGS="M N K" checks the six steps on that shape, and times them if it is large
//   With --launch-only after the shape, it launches each step and checks nothing, for a prediction
#include "../common/lab/harness.cuh"
#include "../common/lab/timing.cuh"
#include "14_matmul/ladder.cuh"
#include "14_matmul/reference.cuh"

using lab::ProductShape;

// ---- Kernels

template <class T>
__global__ void transpose_kernel(T* out, const T* in, int rows, int columns) {
    const int64_t i = lab::global_index();
    if (i < int64_t{rows} * columns) out[i % columns * rows + i / columns] = in[i];
}

// ---- Worked examples

const lab::Generator rng(14);

template <class Precision, class T>
auto checked_product(const Operand<T>& a, const Operand<T>& b, Transpose transpose) {
    using Sum = typename Precision::Sum;
    const ProductShape shape = shape_of_product(a.tensor.shape(), b.tensor.shape(), transpose);
    auto c = result_of<Sum>(shape.m * shape.n, [&](Sum* out) {
        matmul_into<Precision>(out, a.tensor, b.tensor, transpose);
    });
    check_product<Precision>(Precision::name, c, a, b, transpose);
    return c;
}

void show_2x2(const char* name, const std::vector<float>& c) {
    std::printf("  %-41s [%g %g; %g %g]\n", name, c[0], c[1], c[2], c[3]);
}

void transposing() {
    const Operand<half> a({1, 2, 3, 4}, {2, 2}), b({5, 6, 7, 8}, {2, 2});
    Operand<half> moved({5, 7, 6, 8}, {2, 2});
    LAB_CHECK(cudaMemset(moved.tensor.data(), 0xff, moved.tensor.bytes()));
    transpose_kernel<<<1, lab::warp_size>>>(moved.tensor.data(), b.tensor.data(), 2, 2);
    lab::check_launch("transpose_kernel");

    std::printf("A = [1 2; 3 4] and B = [5 6; 7 8]\n");
    show_2x2("A times B", checked_product<lab::Fp16>(a, b, {}));
    show_2x2("B loaded column-major", checked_product<lab::Fp16>(a, b, {false, true}));
    show_2x2("B's buffer transposed", checked_product<lab::Fp16>(a, moved, {}));
    // PLANTED BUG: two transposes make none.
    show_2x2("B's buffer transposed, and column-major",
             checked_product<lab::Fp16>(a, moved, {false, true}));
}

// Gives how many elements it checked.
template <class Precision>
std::size_t in_every_layout(ProductShape shape) {
    using T = typename Precision::Stored;
    std::size_t checked = 0;
    for (const Transpose transpose :
         {Transpose{false, false}, {false, true}, {true, false}, {true, true}}) {
        const auto a = random_operand<T>(rng.substream(0), shape.m, shape.k, transpose.a);
        const auto b = random_operand<T>(rng.substream(1), shape.k, shape.n, transpose.b);
        checked += checked_product<Precision>(a, b, transpose).size();
    }
    return checked;
}

void every_shape() {
    std::printf(
        "\nElements that agree with the host, over four layouts\n  %-14s  FP16  BF16  TF32  INT8\n",
        "M x N x K");
    for (const ProductShape shape : {ProductShape{32, 16, 64},
                                     {2, 4, 3},
                                     {17, 19, 21},
                                     {33, 1, 18},
                                     {1, 1, 1},
                                     {5, 3, 0},
                                     {0, 3, 5},
                                     {3, 0, 5}}) {
        std::printf("  %-14s %5zu %5zu %5zu %5zu\n", to_string(shape).c_str(),
                    in_every_layout<lab::Fp16>(shape), in_every_layout<lab::Bf16>(shape),
                    in_every_layout<lab::Tf32>(shape), in_every_layout<lab::Int8>(shape));
    }
    try {
        const auto a = random_operand<half>(rng, 2, 3);
        matmul<lab::Fp16>(a.tensor, a.tensor);
    } catch (const std::invalid_argument& error) {
        std::printf("  %s\n", error.what());
    }
}

void climb_ladder(ProductShape shape, int64_t host_work) {
    const auto a = random_operand<half>(rng.substream(0), shape.m, shape.k);
    const auto b = random_operand<half>(rng.substream(1), shape.k, shape.n, true);
    PaddedProduct product(a.tensor, b.tensor);
    const int64_t count = shape.m * shape.n, work = count * shape.k;
    // The host checks a sample of the first step's elements, and each later step must repeat them
    // all.
    const int64_t stride = work / host_work | 1;
    std::vector<float> first;

    std::printf("\nThe ladder, on %s\n", to_string(shape).c_str());
    for (const Step& step : ladder) {
        const auto c = result_of<float>(count, [&](float* out) { product.run(step, out); });
        if (&step == ladder) {
            check_product<lab::Fp16>(step.name, c, a, b, {false, true}, stride);
            first = c;
        }
        lab::compare(step.name, c, first);
        std::printf("  %-18s %zu elements", step.name, c.size());
        if (count > 0) std::printf(", the last %.2f", c.back());
        std::printf("\n");
        if (work < 100'000'000) continue;  // too little to time
        const double seconds = lab::median_seconds([&] { product.launch(step); });
        std::fprintf(stderr, "  %-18s %.3g TFLOP/s\n", step.name, 2e-12 * work / seconds);
    }
}

void launch_ladder(ProductShape shape) {
    const auto a = random_operand<half>(rng.substream(0), shape.m, shape.k);
    const auto b = random_operand<half>(rng.substream(1), shape.k, shape.n, true);
    PaddedProduct product(a.tensor, b.tensor);
    for (const Step& step : ladder) product.launch(step);
    lab::check_launch("the ladder");
}

int main(int argc, char** argv) {
    return lab::run_lab(lab::WithoutGpu::skip, [&] {
        if (argc > 1) {
            const bool only_launches = argv[argc - 1] == std::string("--launch-only");
            const lab::CommandLine line(only_launches ? argc - 1 : argc, argv,
                                        "usage: M N K [--launch-only]");
            if (line.wants_help) return line.print_usage();
            const ProductShape shape = lab::read_shape(line);
            return only_launches ? launch_ladder(shape) : climb_ladder(shape, 10'000'000);
        }
        transposing();
        every_shape();
        climb_ladder({130, 100, 90}, 100'000);
    });
}
