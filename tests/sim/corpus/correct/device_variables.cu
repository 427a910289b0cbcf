#include "../corpus.h"

__device__ int negate(int x) { return -x; }

namespace state {
static __device__ int calls = 5, table[4] = {1, 2, 3, 4};
}
__device__ int (*operation)(int) = negate;
__device__ int* target;

__global__ void use() {
    static int launches = 0;
    static const int squares[] = {0, 1, 4};
    ++launches;
    state::calls += squares[launches];
    target[launches] = operation(state::table[launches]);
}

int main() {
    int* table = nullptr;
    size_t bytes = 0;
    cudaGetSymbolAddress(reinterpret_cast<void**>(&table), state::table);
    cudaGetSymbolSize(&bytes, state::table);
    cudaMemcpyToSymbol(target, &table, sizeof table);
    use<<<1, 1>>>();
    use<<<1, 1>>>();
    int calls = 0, last = 0;
    cudaMemcpyFromSymbol(&calls, state::calls, sizeof calls);
    cudaMemcpyFromSymbol(&last, state::table, sizeof last, 3 * sizeof(int));
    printf("%d %d %zu\n", calls, last, bytes);
    show(table, 4);
}
