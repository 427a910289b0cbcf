#include "../corpus.h"

template <class T>
class Scale {
  public:
    __host__ __device__ explicit Scale(T by) : by_{by} {}
    __device__ __forceinline__ T operator()(T x) const { return x * by_; }

  private:
    T by_;
};

__device__ __noinline__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

template <class T, class F>
__global__ void map(T* data, F f) {
    const auto finish = [=](T x) { return f(x) + factorial(4); };
    data[threadIdx.x] = finish(data[threadIdx.x]);
}

int main() {
    double* data = sample<double>(20);
    map<<<1, 20>>>(data, Scale<double>(0.5));
    show(data, 20);
}
