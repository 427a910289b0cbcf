#include "../corpus.h"

struct Pixel {
    unsigned char channel[3];
};

__global__ void words(unsigned* data) { data[threadIdx.x] = 0x01020304; }
__global__ void bytes(unsigned char* data) { data[global_id()] += global_id(); }
__global__ void pixels(Pixel* data) {
    data[global_id()] = Pixel{{data[global_id()].channel[2], 1, 2}};
}

int main() {
    auto* data = fresh<unsigned>(24);
    words<<<1, 24>>>(data);
    bytes<<<32, 3>>>(reinterpret_cast<unsigned char*>(data));
    pixels<<<4, 8>>>(reinterpret_cast<Pixel*>(data));
    show(data, 24);
}
