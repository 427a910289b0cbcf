#include "../corpus.h"

__global__ void fetch(cudaTextureObject_t texture, float* out) {
    out[global_id()] = tex1Dfetch<float>(texture, global_id());  // PLANTED BUG: use-after-free
}

int main() {
    cudaResourceDesc resource{cudaResourceTypeLinear};
    resource.res.linear = {sample<float>(32), cudaCreateChannelDesc<float>(), 32 * sizeof(float)};
    const cudaTextureDesc sampling{};
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    cudaDestroyTextureObject(texture);
    fetch<<<1, 32>>>(texture, fresh<float>(32));
}
