#include "../corpus.h"

int main() {
    const std::vector<double> host(8);
    float* data = fresh<float>(8);
    cudaMemcpy(data, host.data(), 64, cudaMemcpyHostToDevice);  // PLANTED BUG: bad-copy "overrun"
}
