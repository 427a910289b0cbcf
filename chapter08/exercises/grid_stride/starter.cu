__global__ void add_into(int* total, const int* in, int n) {
    // TODO: a grid-stride loop.
}
