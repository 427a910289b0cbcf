// NVIDIA's header, with one addition: curand_init tells the simulator which stream each thread
// starts.
#pragma once

#include_next <curand_kernel.h>

// The engine carries out a call of this itself. The body only keeps the optimiser from dropping it.
extern "C" __device__ __noinline__ inline void warpbook_note_random_stream(
    unsigned long long seed, unsigned long long sequence, unsigned long long offset) {
    asm volatile("" ::"l"(seed), "l"(sequence), "l"(offset));
}

template <class State>
QUALIFIERS void warpbook_curand_init(unsigned long long seed, unsigned long long sequence,
                                     unsigned long long offset, State* state) {
#ifdef __CUDA_ARCH__
    // Or the optimiser would move constant arguments into the function, and out of the call.
    asm volatile("" : "+l"(seed), "+l"(sequence), "+l"(offset));
    warpbook_note_random_stream(seed, sequence, offset);
#endif
    curand_init(seed, sequence, offset, state);
}

// Sobol's generators start from their direction vectors, and have no seed.
template <class Direction, class... Rest>
QUALIFIERS void warpbook_curand_init(Direction* directions, Rest... rest) {
    curand_init(directions, rest...);
}

#define curand_init warpbook_curand_init
