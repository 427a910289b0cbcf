// A program with a mistake, for the docs to show a finding.
__global__ void reverse(int* out) {
    __shared__ int tile[128];
    tile[threadIdx.x] = static_cast<int>(threadIdx.x);
    out[threadIdx.x] = tile[127 - threadIdx.x];  // PLANTED BUG
}

int main() {
    int* out = nullptr;
    cudaMalloc(&out, 128 * sizeof(int));
    reverse<<<1, 128>>>(out);
    return cudaDeviceSynchronize();
}
