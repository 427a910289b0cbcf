#include "../corpus.h"

int main() {
    const int* data = sample<int>(8);
    printf("%d\n", data[0]);  // PLANTED BUG: wrong-address-space "cudaMemcpy"
}
