#include "../corpus.h"

__device__ float3 operator+(float3 a, float3 b) {
    return make_float3(a.x + b.x, a.y + b.y, a.z + b.z);
}

__constant__ float3 shift[2] = {{1, 2, 3}, {4, 5, 6}};

__global__ void move(float4* wide, float3* points, const uchar4* colours, int2 extra) {
    const unsigned t = threadIdx.x;
    union {
        float4 whole;
        float part[4];
    } cell;
    cell.whole = wide[t];
    const float2 none = {0};
    wide[t] = {cell.part[3], cell.part[0] + none.y, static_cast<float>(colours[t].z),
               static_cast<float>(extra.y)};
    points[t] = points[t] + shift[t % 2];
}

int main() {
    float *wide = sample<float>(32), *points = sample<float>(24);
    move<<<1, 8>>>(reinterpret_cast<float4*>(wide), reinterpret_cast<float3*>(points),
                   reinterpret_cast<uchar4*>(sample<unsigned char>(32)), make_int2(1, 2));
    show(wide, 32);
    show(points, 24);
    printf("%zu %zu %zu %zu %zu\n", alignof(float4), alignof(float3), alignof(double2),
           alignof(uchar4), sizeof(short3));
}
