#include "../corpus.h"

__constant__ int limit;

int main() {
    const int value = 3;
    cudaMemcpyToSymbol(&limit, &value, sizeof value);  // PLANTED BUG: bad-copy "no &"
}
