#include "../corpus.h"

int main() {
    int host[8] = {};
    int* data = fresh<int>(8);
    cudaMemcpy(data, host, 32, cudaMemcpyDeviceToHost);  // PLANTED BUG: bad-copy "wrong direction"
}
