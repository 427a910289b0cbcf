// The kernels of kernels.cu, for Oclgrind.
kernel void vector_add(global const float* a, global const float* b, global float* sum, int n) {
    const int i = get_global_id(0);
    if (i < n) sum[i] = a[i] + b[i];
}

kernel void block_sums(global const float* a, global float* sums) {
    local float partial[256];
    const int t = get_local_id(0);
    partial[t] = a[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int half_width = 128; half_width > 0; half_width /= 2) {
        if (t < half_width) partial[t] += partial[t + half_width];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) sums[get_group_id(0)] = partial[0];
}
