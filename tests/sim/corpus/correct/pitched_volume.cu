#include "../corpus.h"

int main() {
    const cudaExtent extent = make_cudaExtent(4 * sizeof(int), 3, 2);
    cudaPitchedPtr volume{};
    cudaMalloc3D(&volume, extent);
    cudaMemset3D(volume, 0, extent);

    cudaMemcpy3DParms copy{};
    copy.srcPtr = make_cudaPitchedPtr(sample<int>(24), extent.width, 4, 3);
    copy.dstPtr = volume;
    copy.dstPos = make_cudaPos(sizeof(int), 1, 0);
    copy.extent = make_cudaExtent(2 * sizeof(int), 2, 2);
    copy.kind = cudaMemcpyDeviceToDevice;
    show(cudaMemcpy3D(&copy));

    int* packed = fresh<int>(24);
    cudaMemcpy2D(packed, extent.width, volume.ptr, volume.pitch, extent.width, 6,
                 cudaMemcpyDefault);
    show(packed, 24);
}
