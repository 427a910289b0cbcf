__global__ void add_offset(int* out, const int* in, int offset, int n) {
    // TODO: work out this thread's i, and write its element.
}
