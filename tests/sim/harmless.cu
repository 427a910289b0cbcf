// `harmless CASE` runs one kernel that breaks a rule. Either that cannot change the result, and its
// line is marked HARMLESS, or it is a PLANTED BUG that looks much the same.
#include <string>

#include "corpus/corpus.h"

// ---- Several threads write one element

__global__ void same_value(int* found) {
    *found = 1;  // HARMLESS: same_value
}

__global__ void same_value_each_round(int* rounds) {
    __shared__ int round;
    for (int next = 1; next <= 3; ++next) {
        round = next;  // HARMLESS: same_value_each_round
        rounds[global_id()] = round;
        __syncthreads();
    }
}

__global__ void one_value_differs(int* found) {
    *found = global_id() == 40 ? 2 : 1;  // PLANTED BUG: one_value_differs race
}

__global__ void adds_nothing(int* total) {
    *total = *total + 0;  // PLANTED BUG: adds_nothing race
}

// Every thread ends with the same sum, but one may start over while another is halfway.
__global__ void same_value_in_the_end(int* total) {
    for (int step = 0; step < 3; ++step) *total = step;  // PLANTED BUG: same_value_in_the_end race
}

__global__ void same_value_while_read(int* found, int* seen) {
    if (threadIdx.x % 2 == 0) *found = 1;
    // PLANTED BUG: same_value_while_read race
    if (threadIdx.x % 2 == 1) seen[global_id()] = *found;
}

// ---- A plain read before an atomic

__global__ void peek_at_stock(int* taken, int* winners) {
    if (*taken >= 10) return;  // HARMLESS: peek_at_stock
    const int place = atomicAdd(taken, 1);
    if (place < 10) atomicAdd(winners, 1);
}

__global__ void peek_at_record(int* best) {
    const int seen = *best;  // HARMLESS: peek_at_record
    if (global_id() > seen) atomicMax(best, global_id());
}

__global__ void check_then_act(int* taken, int* winners) {
    if (*taken < 10) winners[atomicAdd(taken, 1)] = 1;  // PLANTED BUG: check_then_act race
}

// ---- A read of memory that nothing wrote

__global__ void spare_lanes(int* out, int last_lane) {
    __shared__ int counts[32];
    if (threadIdx.x < 8) counts[threadIdx.x] = 1;
    __syncwarp();
    // HARMLESS: spare_lanes; PLANTED BUG: lane_too_far uninitialized-read
    int sum = counts[threadIdx.x];
    for (int gap = 1; gap < 32; gap *= 2) {
        const int lower = __shfl_up_sync(~0U, sum, gap);
        if (threadIdx.x >= gap) sum += lower;
    }
    if (threadIdx.x == last_lane) *out = sum;
}

__global__ void shuffled_down(int* out) {
    __shared__ int counts[32];
    if (threadIdx.x < 31) counts[threadIdx.x] = 1;
    __syncwarp();
    int sum = counts[threadIdx.x];  // PLANTED BUG: shuffled_down uninitialized-read
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(~0U, sum, gap);
    if (threadIdx.x == 0) *out = sum;
}

__global__ void first_stage(const int* in, int* middle) {
    // HARMLESS: warm_up; HARMLESS: freed; PLANTED BUG: two_stages uninitialized-read
    middle[global_id()] = in[global_id()] / 2;
}

__global__ void second_stage(const int* middle, int* out) {
    out[global_id()] = middle[global_id()];
}

__global__ void counts_by_garbage(const int* in, int* count) {
    const int value = in[global_id()];  // PLANTED BUG: counts_by_garbage uninitialized-read
    if (value > 0) atomicAdd(count, 1);
}

__global__ void prints_garbage(const int* in) {
    printf("%d\n", in[0]);  // PLANTED BUG: prints_garbage uninitialized-read
}

void run_stages(const std::string& name) {
    int *in = fresh<int>(64), *middle = zeros<int>(64), *out = nullptr;
    cudaMallocManaged(&out, 64 * sizeof(int));
    first_stage<<<2, 32>>>(in, middle);
    second_stage<<<2, 32>>>(middle, out);
    if (name == "warm_up") {
        first_stage<<<2, 32>>>(sample<int>(64), middle);
        second_stage<<<2, 32>>>(middle, out);
    }
    cudaDeviceSynchronize();
    if (name != "freed") printf("%d\n", out[1]);
    for (int* buffer : {in, middle, out}) cudaFree(buffer);
}

int main(int /*argc*/, char** argv) {
    const std::string name = argv[1];
    int *a = zeros<int>(64), *b = zeros<int>(64);
    if (name == "same_value") same_value<<<2, 32>>>(b);
    if (name == "same_value_each_round") same_value_each_round<<<2, 32>>>(b);
    if (name == "one_value_differs") one_value_differs<<<2, 32>>>(b);
    if (name == "adds_nothing") adds_nothing<<<2, 32>>>(b);
    if (name == "same_value_in_the_end") same_value_in_the_end<<<2, 32>>>(b);
    if (name == "same_value_while_read") same_value_while_read<<<2, 32>>>(a, b);
    if (name == "peek_at_stock") peek_at_stock<<<2, 32>>>(a, b);
    if (name == "peek_at_record") peek_at_record<<<2, 32>>>(b);
    if (name == "check_then_act") check_then_act<<<2, 32>>>(a, b);
    if (name == "spare_lanes") spare_lanes<<<1, 32>>>(b, 7);
    if (name == "lane_too_far") spare_lanes<<<1, 32>>>(b, 8);
    if (name == "shuffled_down") shuffled_down<<<1, 32>>>(b);
    if (name == "counts_by_garbage") counts_by_garbage<<<2, 32>>>(fresh<int>(64), b);
    if (name == "prints_garbage") prints_garbage<<<1, 1>>>(fresh<int>(1));
    if (name == "warm_up" || name == "freed" || name == "two_stages") run_stages(name);
    show(b, 1);
}
