// Runs each form in cases.inc on its own inputs, and writes the results to a file.
#include <cstdio>
#include <vector>

using Word = unsigned long long;

constexpr int operands = 4, block_size = 128;

// Which column of the inputs each operand comes from.
struct Sources {
    int column[operands];
};

__global__ void try_form(int form, Sources sources, const Word* inputs, Word* results,
                         uint4* scratch) {
    __shared__ uint4 rows[block_size];
    const int i = blockIdx.x * blockDim.x + threadIdx.x, count = gridDim.x * blockDim.x;
    Word in[operands], result = 0;
    for (int k = 0; k < operands; ++k) in[k] = inputs[sources.column[k] * count + i];
    const auto row = static_cast<unsigned>(__cvta_generic_to_shared(&rows[threadIdx.x]));

#define FORM(number, text)                                                                        \
    case number:                                                                                  \
        asm volatile(text                                                                         \
                     : "=l"(result)                                                               \
                     : "l"(in[0]), "l"(in[1]), "l"(in[2]), "l"(in[3]), "l"(&scratch[i]), "r"(row) \
                     : "memory");                                                                 \
        break;

    switch (form) {
#if __has_include("cases.inc")  // which the test writes
#include "cases.inc"
#endif
    default:
        break;
    }
    results[i] = result;
}

// The input holds three counts, each form's Sources, and then the columns.
int main(int /*argc*/, char** argv) {
    FILE *input = std::fopen(argv[1], "rb"), *output = std::fopen(argv[2], "wb");
    struct {
        int forms, columns, rows;
    } counts{};
    if (std::fread(&counts, sizeof counts, 1, input) != 1) return 1;
    std::vector<Sources> sources(counts.forms);
    const size_t input_words = size_t{1} * counts.columns * counts.rows;

    Word *inputs = nullptr, *results = nullptr;
    uint4* scratch = nullptr;
    cudaMalloc(&inputs, input_words * sizeof(Word));
    cudaMalloc(&results, counts.rows * sizeof(Word));
    cudaMalloc(&scratch, counts.rows * sizeof(uint4));
    cudaMemset(scratch, 0, counts.rows * sizeof(uint4));
    std::vector<Word> words(input_words);
    if (std::fread(sources.data(), sizeof(Sources), sources.size(), input) != sources.size() ||
        std::fread(words.data(), sizeof(Word), words.size(), input) != words.size()) {
        return 1;
    }
    cudaMemcpy(inputs, words.data(), input_words * sizeof(Word), cudaMemcpyHostToDevice);

    for (int form = 0; form < counts.forms; ++form) {
        try_form<<<counts.rows / block_size, block_size>>>(form, sources[form], inputs, results,
                                                           scratch);
        if (cudaMemcpy(words.data(), results, counts.rows * sizeof(Word), cudaMemcpyDeviceToHost) !=
            cudaSuccess) {
            return 1;
        }
        std::fwrite(words.data(), sizeof(Word), counts.rows, output);
    }
    return std::fclose(output);
}
