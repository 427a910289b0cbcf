// A kernel gets the bytes of an object. Its constructors and destructor run on the host alone.
#include "../corpus.h"

template <class T>
struct Counted {
    explicit Counted(int size) : data(zeros<T>(size)), owners(new int(1)) {}
    Counted(const Counted& other) : data(other.data), owners(other.owners) { ++*owners; }
    Counted& operator=(const Counted&) = delete;
    ~Counted() {
        if (--*owners != 0) return;
        cudaFree(data);
        delete owners;
    }

    T* data;
    int* owners;
    int step = 10;
};

__global__ void fill(Counted<int> out) {
    out.step += static_cast<int>(threadIdx.x);  // this thread's own copy
    __syncthreads();
    out.data[threadIdx.x] = out.step;
}

template <class T>
__global__ void add(Counted<T> out, int amount) {
    out.step *= amount;
    out.data[threadIdx.x] += out.step;
}

int main() {
    const Counted<int> values(4);
    fill<<<1, 4>>>(values);
    add<<<1, 4>>>(values, 10);
    int blocks = 0, device = -1;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, fill, 4, 0);
    const cudaDeviceProp any{};
    cudaChooseDevice(&device, &any);

    int host[4];
    cudaMemcpy(host, values.data, sizeof host, cudaMemcpyDeviceToHost);
    std::printf("%d %d %d %d, %d owner, device %d\n", host[0], host[1], host[2], host[3],
                *values.owners, device);
}
