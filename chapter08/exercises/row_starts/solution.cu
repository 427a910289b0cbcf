__global__ void row_starts_kernel(int* is_start, const char* text, int size) {
    __shared__ int quotes[1024];
    const int i = threadIdx.x;
    const char before = i > 0 && i < size ? text[i - 1] : '\n';
    quotes[i] = before == '"';
    for (int distance = 1; distance < size; distance *= 2) {
        __syncthreads();
        const int earlier = i >= distance ? quotes[i - distance] : 0;
        __syncthreads();
        quotes[i] += earlier;
    }
    if (i >= size) return;
    is_start[i] = quotes[i] % 2 == 0 && (before == '\n' || (before == '\r' && text[i] != '\n'));
}
