// Tries Tensor, check and compare, and prints `NAME: RESULT` for test_library.py to judge.
#include "lab/factories.cuh"
#include "lab/harness.cuh"

using Floats = std::vector<float>;

static_assert(!std::is_copy_constructible_v<lab::Tensor<float>>);
static_assert(std::is_nothrow_move_assignable_v<lab::Tensor<float>>);

__global__ void add_one_kernel(float* out) { out[threadIdx.x] += 1; }

template <class Action>
void attempt(const char* name, const Action& action) noexcept {
    std::printf("%s: ", name);
    try {
        action();
        std::printf("ok\n");
    } catch (const std::exception& error) {
        std::printf("%s\n", error.what());
    }
}

template <class T>
void print(const lab::Tensor<T>& tensor) {
    std::printf("%s [%s] ", lab::to_string(tensor.shape()).c_str(),
                lab::join(tensor.to_host()).c_str());
}

// Free memory would not tell: every process on the card changes it.
const char* state_of(const void* memory) {
    cudaPointerAttributes attributes{};
    LAB_CHECK(cudaPointerGetAttributes(&attributes, memory));
    return attributes.type == cudaMemoryTypeDevice ? "held" : "freed";
}

void tensors() {
    attempt("clone", [] {
        auto original = lab::Tensor<float>::from_host({1, 2, 3, 4, 5, 6}, {3, 2});
        const auto twin = original.clone();
        lab::zeros_into(original.data(), 2);
        lab::ones_into(original.data() + 5, 1);
        print(original);
        print(twin);
    });
    attempt("move", [] {
        auto from = lab::ones<int>({2}), to = lab::zeros<int>({5});
        to = std::move(from);
        print(to);
        print(from);  // NOLINT(bugprone-use-after-move): that state is what is being tested
    });
    attempt("frees", [] {
        const void* memory = nullptr;
        {
            const lab::Tensor<char> large({1 << 26});
            memory = large.data();
            std::printf("%s ", state_of(memory));
        }
        std::printf("%s ", state_of(memory));
    });
    attempt("wrong count", [] { lab::Tensor<float>::from_host({1, 2, 3}, {2, 2}); });
    attempt("too large", [] { const lab::Tensor<float> huge({1 << 30, 1 << 20}); });
    attempt("after a failure", [] { print(lab::ones<float>({1})); });
    attempt("macro", [] { LAB_CHECK(cudaSetDevice(-1)); });
    attempt("null buffer", [] { lab::zeros_into<float>(nullptr, 4); });
}

void comparisons() {
    const float nan = std::nanf(""), infinity = INFINITY;
    attempt("unequal", [] { lab::compare("x", Floats{1, 2, 9}, Floats{1, 3, 4}); });
    attempt("short", [] { lab::compare("x", Floats{1}, Floats{1, 2}); });
    attempt("nan", [&] { lab::compare("x", Floats{nan}, Floats{1}, {1e30, 1e30}); });
    attempt("both nan", [&] { lab::compare("x", Floats{nan}, Floats{nan}); });
    attempt("expected nan", [&] { lab::compare("x", Floats{-nan}, Floats{nan}, lab::expect_nan); });
    attempt("infinity", [&] { lab::compare("x", Floats{1}, Floats{infinity}, {0, 1}); });
    attempt("near", [] { lab::compare("x", Floats{100.5f}, Floats{100}, {0, 0.01}); });
    attempt("not near", [] { lab::compare("x", Floats{102}, Floats{100}, {0.5, 0.01}); });
    attempt("wide integers",
            [] { lab::compare("x", std::vector{INT64_MAX}, std::vector{INT64_MAX - 1}); });
    attempt("unwritten nan",
            [&] { lab::run_kernel("x", Floats{nan}, [](float*) {}, lab::expect_nan); });
    attempt("unwritten int", [] { lab::run_kernel("x", std::vector{-1}, [](int*) {}, {1e30}); });
    attempt("added to poison", [] {
        lab::run_kernel("x", Floats{1}, [](float* out) { add_one_kernel<<<1, 1>>>(out); });
    });
    attempt("refused launch", [] {
        lab::run_kernel("x", Floats{1}, [](float* out) { add_one_kernel<<<1, 2000>>>(out); });
    });
}

int main() {
    tensors();
    comparisons();
}
