#include <cublas_v2.h>

#include "../corpus.h"

int main() {
    cublasHandle_t h = nullptr;
    cublasCreate(&h);
    const float one = 1;
    float *a = sample<float>(8 * 4), *x = sample<float>(8), *y = sample<float>(8);
    const cublasOperation_t as_is = CUBLAS_OP_N;
    cublasSgemv(h, as_is, 8, 8, &one, a, 8, x, 1, &one, y, 1);  // PLANTED BUG: bad-copy "leading"
}
