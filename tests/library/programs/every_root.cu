// Counts the words for which Box-Muller's root differs from a correctly rounded one.
#include "lab/factories.cuh"
#include "lab/generator.cuh"

__global__ void count_kernel(int* wrong) {
    namespace detail = lab::detail;
    const auto word = static_cast<std::uint32_t>(lab::global_index());
    const float x = -2 * detail::repeatable_log(detail::positive_fraction<float>(word));
    if (__float_as_int(detail::branchless_sqrt(x)) != __float_as_int(__fsqrt_rn(x)))
        atomicAdd(wrong, 1);
}

int main() try {
    auto wrong = lab::zeros<int>({1});
    count_kernel<<<lab::blocks_for(std::int64_t{1} << 32), lab::block_size>>>(wrong.data());
    lab::check_launch("count_kernel");
    std::printf("%d\n", wrong.to_host()[0]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
