#include "../corpus.h"

int main() {
    const int* data = sample<int>(8);
    void* host = malloc(8);
    cudaMemcpy(host, data, 32, cudaMemcpyDeviceToHost);  // PLANTED BUG: bad-copy "room for 8"
    free(host);
}
