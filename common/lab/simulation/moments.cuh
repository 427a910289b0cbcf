// The mean of many values and their spread about it, with the same bits on every backend.
//
// A sum of squares less a squared sum would cancel where the spread is small beside the mean. So
// only distances from a mean are ever squared.
#pragma once

#include "repeatable.cuh"

namespace lab::detail {

struct Moments {
    using Real = Repeatable<double>;

    // Of at least one value.
    LAB_HOST_DEVICE static Moments of(const double* values, int count) {
        Real sum = 0, squares = 0;
        LAB_UNROLL(16)  // so that a GPU waits for many loads at once
        for (int i = 0; i < count; ++i) sum += Real(values[i]) - values[0];
        const Real mean = values[0] + sum / count;
        LAB_UNROLL(16)
        for (int i = 0; i < count; ++i) squares += (values[i] - mean) * (values[i] - mean);
        return {count, mean, squares};
    }

    // By Chan, Golub and LeVeque (1979).
    LAB_HOST_DEVICE void add(const Moments& other) {
        const Real distance = other.mean - mean, share = other.count / (count + other.count);
        mean += distance * share;
        squares += other.squares + count * share * distance * distance;
        count += other.count;
    }

    Real count, mean, squares;
};

// Floating-point sums depend on their order, so the values are always cut up in the same way. One
// thread adds up each piece, one joins the pieces of each chunk, and the host joins the chunks.
// With a thread for a whole chunk, too few threads would wait for too many loads.
constexpr int piece_size = 32, pieces_in_chunk = 32, chunk_size = piece_size * pieces_in_chunk;

// How many of `count` things are in the part that begins at `first`.
LAB_HOST_DEVICE inline int size_of_part(std::int64_t first, std::int64_t count, int most) {
    return count - first < most ? static_cast<int>(count - first) : most;
}

struct PieceTask {
    template <template <class> class Stream, class Memory>
    LAB_HOST_DEVICE void run(std::int64_t piece, Memory /*memory*/) const {
        const std::int64_t first = piece * piece_size;
        out[piece] = Moments::of(values + first, size_of_part(first, count, piece_size));
    }

    const double* values;
    std::int64_t count;
    Moments* out;
};

struct ChunkTask {
    template <template <class> class Stream, class Memory>
    LAB_HOST_DEVICE void run(std::int64_t chunk, Memory /*memory*/) const {
        const std::int64_t first = chunk * pieces_in_chunk;
        const int size = size_of_part(first, count, pieces_in_chunk);
        Moments all = pieces[first];
        LAB_UNROLL(8)
        for (int i = 1; i < size; ++i) all.add(pieces[first + i]);
        out[chunk] = all;
    }

    const Moments* pieces;
    std::int64_t count;
    Moments* out;
};

}  // namespace lab::detail
