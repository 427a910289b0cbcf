// Faults in what is a thread's own: its variables, its arrays, and a struct passed by value.
#include "../corpus.h"

struct Scaling {
    float factor, offset;
    int taps[3];
};

__global__ void sum_never_zeroed(const float* in, float* out) {
    float sum;
    for (int k = 0; k < 4; ++k) sum += in[k];  // PLANTED BUG: uninitialized-read "`sum`"
    out[global_id()] = sum;
}

__global__ void set_on_one_path(int* out) {
    int best;
    if (threadIdx.x < 31) best = 1;
    out[global_id()] = best;  // PLANTED BUG: uninitialized-read "thread (31,0,0)"
}

__global__ void last_element_never_set(int* out) {
    int window[4];
    for (int k = 0; k < 3; ++k) window[k] = k;
    out[global_id()] = window[threadIdx.x % 4];  // PLANTED BUG: uninitialized-read "element 3"
}

__global__ void unset_lane_is_summed(int* out) {
    int part;
    if (threadIdx.x < 20) part = 1;
    for (int gap = 16; gap > 0; gap /= 2) {
        part += __shfl_down_sync(~0U, part, gap);  // PLANTED BUG: uninitialized-read "`part`"
    }
    if (threadIdx.x == 0) *out = part;
}

__global__ void one_too_far(int* out) {
    int window[4] = {};
    for (int k = 0; k <= 4; ++k) window[k] = k;  // PLANTED BUG: out-of-bounds "index 4"
    out[global_id()] = window[0];
}

__global__ void column_too_far(int* out, int column) {
    int patch[2][3] = {};
    out[global_id()] = patch[0][column];  // PLANTED BUG: out-of-bounds "3 elements"
}

__device__ void clear(float* values, int count) {
    for (int k = 0; k < count; ++k) values[k] = 0;  // PLANTED BUG: out-of-bounds "of `row`"
}

__global__ void overrun_in_a_helper(float* out) {
    float row[8];
    clear(row, 9);
    out[global_id()] = row[0];
}

__global__ void bad_members(Scaling scaling, float* out, int tap) {
    out[global_id()] = scaling.offset;      // PLANTED BUG: uninitialized-read "member of `scaling`"
    out[global_id()] += scaling.taps[tap];  // PLANTED BUG: out-of-bounds "`scaling.taps`"
}

int main() {
    sum_never_zeroed<<<1, 32>>>(sample<float>(4), fresh<float>(32));
    set_on_one_path<<<1, 32>>>(fresh<int>(32));
    last_element_never_set<<<1, 32>>>(fresh<int>(32));
    unset_lane_is_summed<<<1, 32>>>(fresh<int>(1));
    one_too_far<<<1, 32>>>(fresh<int>(32));
    column_too_far<<<1, 32>>>(fresh<int>(32), 3);
    overrun_in_a_helper<<<1, 32>>>(fresh<float>(32));
    Scaling scaling;
    scaling.factor = 2;
    for (int& tap : scaling.taps) tap = 1;
    bad_members<<<1, 32>>>(scaling, fresh<float>(32), 3);
    cudaDeviceSynchronize();
}
