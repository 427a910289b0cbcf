#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include "../corpus.h"

constexpr int n = 20000;

struct Square {
    __host__ __device__ long long operator()(int x) const { return 1LL * x * x; }
};

struct IsOdd {
    __host__ __device__ bool operator()(int x) const { return x % 2 != 0; }
};

int main() {  // NOLINT(bugprone-exception-escape): that would fail the test
    const thrust::device_ptr<int> first(sample<int>(n));
    thrust::device_vector<int> values(first, first + n), odd(n);
    std::printf("%lld\n", thrust::transform_reduce(values.begin(), values.end(), Square(), 0LL,
                                                   cuda::std::plus<>()));
    odd.erase(thrust::copy_if(values.begin(), values.end(), odd.begin(), IsOdd()), odd.end());
    show(odd.data().get(), static_cast<int>(odd.size()));
    thrust::sort(values.begin(), values.end());
    thrust::exclusive_scan(values.begin(), values.end(), values.begin());
    show(values.data().get(), n);
}
