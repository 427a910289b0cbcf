// Jobs made of many runtime calls. The arguments are a job's name and its size.
// The exit status is 0 if the job's result is right.
#include <map>
#include <string>
#include <vector>

constexpr int width = 64;
constexpr size_t row_bytes = width * sizeof(int), mebibyte = size_t{1} << 20;

__global__ void add_one(int* row) { ++row[threadIdx.x]; }

// Only the first row is written.
int* zeroed_row(size_t bytes = row_bytes) {
    int* row = nullptr;
    cudaMalloc(&row, bytes);
    cudaMemset(row, 0, row_bytes);
    return row;
}

int first_of(const int* row) {
    int value = -1;
    cudaMemcpy(&value, row, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

// Each job returns its size, if all of its work was done.
int launches(int count) {
    int* row = zeroed_row();
    for (int i = 0; i < count; ++i) add_one<<<1, width>>>(row);
    return first_of(row);
}

int buffers(int count, size_t bytes, bool frees) {
    int sum = 0;
    for (int i = 0; i < count; ++i) {
        int* row = zeroed_row(bytes);
        add_one<<<1, width>>>(row);
        sum += first_of(row);
        if (frees) cudaFree(row);
    }
    return sum;
}

int streams(int count, bool keeps_them_busy) {
    int* rows = zeroed_row(count * row_bytes);
    cudaMemset(rows, 0, count * row_bytes);
    for (int i = 0; i < count; ++i) {
        cudaStream_t stream = nullptr;
        cudaStreamCreate(&stream);
        add_one<<<1, width, 0, stream>>>(rows + size_t{width} * i);
        if (keeps_them_busy) continue;
        cudaStreamSynchronize(stream);
        cudaStreamDestroy(stream);
    }
    int sum = 0;
    for (int i = 0; i < count; ++i) sum += first_of(rows + size_t{width} * i);
    return sum;
}

int events(int count) {
    int* row = zeroed_row();
    for (int i = 0; i < count; ++i) {
        cudaEvent_t event = nullptr;
        cudaEventCreate(&event);
        add_one<<<1, width>>>(row);
        cudaEventRecord(event);
    }
    return first_of(row);
}

int async_calls(int count) {
    int *rows = zeroed_row(count * row_bytes), *host = nullptr, sum = 0;
    cudaMallocHost(&host, count * row_bytes);
    cudaMemset(host, 0, count * row_bytes);
    std::vector<cudaStream_t> queues(4);
    for (cudaStream_t& stream : queues) cudaStreamCreate(&stream);
    for (size_t i = 0, at = 0; i < static_cast<size_t>(count); ++i, at += width) {
        cudaStream_t stream = queues[i % queues.size()];
        cudaMemcpyAsync(rows + at, host + at, row_bytes, cudaMemcpyHostToDevice, stream);
        add_one<<<1, width, 0, stream>>>(rows + at);
        cudaMemcpyAsync(host + at, rows + at, row_bytes, cudaMemcpyDeviceToHost, stream);
    }
    cudaDeviceSynchronize();
    for (size_t i = 0; i < static_cast<size_t>(count); ++i) sum += host[i * width];
    return sum;
}

int main(int argc, char** argv) {
    const std::map<std::string, int (*)(int)> jobs = {
        {"launches", launches},
        {"malloc_and_free", [](int count) { return buffers(count, row_bytes, true); }},
        {"leaked_buffers", [](int count) { return buffers(count, row_bytes, false); }},
        {"large_buffers", [](int count) { return buffers(count, 64 * mebibyte, true); }},
        {"one_large_buffer", [](int size) { return size * buffers(1, size * mebibyte, true); }},
        {"async_calls", async_calls},
        {"streams", [](int count) { return streams(count, false); }},
        {"busy_streams", [](int count) { return streams(count, true); }},
        {"events", events},
    };
    if (argc != 3 || jobs.count(argv[1]) == 0) return 2;
    const int size = std::stoi(argv[2]);
    const int result = jobs.at(argv[1])(size);
    return result == size && cudaGetLastError() == cudaSuccess ? 0 : 1;
}
