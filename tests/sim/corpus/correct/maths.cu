// Transcendentals differ in their last digits between a CPU and a GPU, so few are printed.
#include "../corpus.h"

__global__ void compute(float x) {
    float sine = 0, cosine = 0;
    sincosf(x, &sine, &cosine);
    printf("%.3f %.3f %.3f %.3f\n", sine, cosine, __sinf(x), __cosf(x));
    printf("%.3f %.3f %.3f %.3f\n", __expf(x), __logf(x), __powf(x, 2.5f), __fdividef(1, x));
    printf("%.3f %.3f %.3f %.3f\n", rsqrtf(x), rsqrt(3.0), sinpif(x), cospi(2.0 * x));
    sincospif(x, &sine, &cosine);
    printf("%.3f %.3f %.3f %.3f\n", sine, cosine, normcdff(x), norm3df(x, 2, 3));
    printf("%.3f %.3f %.3f %d\n", tanhf(x), sqrt(x), erff(x), isnan(x) ? 1 : 0);
}

int main() {
    compute<<<1, 1>>>(1.3f);
    cudaDeviceSynchronize();
}
