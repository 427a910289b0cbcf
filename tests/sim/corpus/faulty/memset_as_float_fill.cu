#include "../corpus.h"

int main() {
    float* ones = fresh<float>(8);
    cudaMemset(ones, 1, 8 * sizeof(float));  // PLANTED BUG: bad-copy "0x01010101"
    show(ones, 8);
}
