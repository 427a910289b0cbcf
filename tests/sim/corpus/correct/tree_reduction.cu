#include "../corpus.h"

template <class T>
struct SharedArray {
    __device__ operator T*() const {
        extern __shared__ __align__(16) unsigned char raw[];
        return reinterpret_cast<T*>(raw);
    }
};

template <class T>
__global__ void sum(T* out, const T* in) {
    T* partial = SharedArray<T>();
    const unsigned t = threadIdx.x;
    partial[t] = in[global_id()];
    for (unsigned width = blockDim.x / 2; width > 0; width /= 2) {
        __syncthreads();
        if (t < width) partial[t] += partial[t + width];
    }
    if (t == 0) out[blockIdx.x] = partial[0];
}

template <class T>
void run() {
    T* out = fresh<T>(3);
    sum<<<3, 1024, 1024 * sizeof(T)>>>(out, sample<T>(3072));
    show(out, 3);
}

int main() {
    run<int>();
    run<double>();
}
