// What mma.h hands to the runtime, which does all the work of WMMA.
#pragma once

#include <stddef.h>

#pragma GCC visibility push(default)
namespace warpbook::detail {

enum class Operand : unsigned char { a, b, accumulator };
enum class Number : unsigned char { fp16, bf16, tf32, fp32, fp64, int8, uint8, int32 };

// One lane's part of a tile.
struct Fragment {
    Operand operand;
    Number number;
    int rows, columns;
    int count;  // of `elements`. FP16 operands repeat theirs, up to 16.
    void* elements;
    bool* filled;
};

// The last member of a fragment. Unless braces gave the elements a value, it marks them as fresh.
struct FillMark {
    FillMark(void* elements, size_t bytes);

    bool filled;  // by a WMMA call. Writes to single elements show only by the fresh bytes' going.
};

void load_tile(const Fragment& tile, const void* memory, unsigned stride, bool by_columns);
void store_tile(const Fragment& tile, void* memory, unsigned stride, bool by_columns);
void multiply_tiles(const Fragment& d, const Fragment& a, const Fragment& b, const Fragment& c,
                    bool saturates);

}  // namespace warpbook::detail
#pragma GCC visibility pop
