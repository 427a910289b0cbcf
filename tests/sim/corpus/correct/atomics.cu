#include "../corpus.h"

__global__ void update(int* s, unsigned* u, unsigned long long* wide, double* real, const int* in) {
    const int mine = in[global_id()];
    atomicAdd(&s[0], mine);
    atomicSub(&s[1], mine);
    atomicMin(&s[2], mine - 50);
    atomicMax(&s[3], mine);
    atomicOr(&s[4], 1 << (mine % 20));
    atomicXor(&s[5], mine);
    atomicAnd(&s[6], mine);
    atomicExch(&s[7], 9);
    atomicInc(&u[0], 16);
    atomicDec(&u[1], 16);
    atomicAdd(&u[2], atomicCAS(&u[3], 0, 5) == 0);
    atomicAdd(wide, 1ULL << 33);
    atomicAdd(real, 0.25);
}

int main() {
    int* s = zeros<int>(8);
    auto* u = zeros<unsigned>(4);
    auto* wide = zeros<unsigned long long>(1);
    auto* real = zeros<double>(1);
    update<<<3, 100>>>(s, u, wide, real, sample<int>(300));
    show(s, 8);
    show(u, 4);
    show(wide, 1);
    show(real, 1);
}
