__global__ void triple(int* out, const int* in, int n) {
    // TODO: work out this thread's i, and write its element.
}
