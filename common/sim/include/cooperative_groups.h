// Cooperative groups within a block: the block itself, tiles of a warp, and coalesced threads.
#pragma once

#include <stdint.h>

#include "cuda_runtime.h"

namespace cooperative_groups {

// The whole block, or some lanes of the caller's warp.
class thread_group {
  public:
    unsigned size() const { return lanes_ != 0 ? __popc(lanes_) : block_size(); }
    unsigned num_threads() const { return size(); }
    unsigned thread_rank() const {
        if (lanes_ == 0) return block_rank();
        return __popc(lanes_ & ((1U << warpbook::detail::lane_id()) - 1));
    }
    void sync() const { lanes_ != 0 ? __syncwarp(lanes_) : __syncthreads(); }

  protected:
    explicit thread_group(unsigned lanes) : lanes_(lanes) {}

    static unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
    static unsigned block_rank() {
        return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    }
    unsigned lanes() const { return lanes_; }

    // The lane of the member with this rank.
    unsigned lane_of(unsigned rank) const {
        unsigned rest = lanes_;
        for (; rank > 0; --rank) rest &= rest - 1;
        return __builtin_ctz(rest);
    }

    // The lanes of the caller's tile, when `parent` is cut into tiles of `width`.
    static unsigned tile_of(const thread_group& parent, unsigned width) {
        if (width == 0 || width > warpSize || (width & (width - 1)) != 0) {
            warpbook::detail::unsupported("tiles whose size is not 1, 2, 4, 8, 16 or 32");
        }
        if (parent.lanes_ == 0) {
            return (0xffffffff >> (warpSize - width)) << warpbook::detail::group_start(width);
        }
        const unsigned first = parent.thread_rank() / width * width;
        unsigned tile = 0;
        for (unsigned rank = first; rank < first + width && rank < parent.size(); ++rank) {
            tile |= 1U << parent.lane_of(rank);
        }
        return tile;
    }

    friend thread_group tiled_partition(const thread_group& parent, unsigned width);

  private:
    unsigned lanes_;  // 0 stands for the whole block
};

class thread_block : public thread_group {
  public:
    thread_block() : thread_group(0) {}
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 dim_threads() { return blockDim; }
    static dim3 group_dim() { return blockDim; }
};

class coalesced_group : public thread_group {
  public:
    explicit coalesced_group(unsigned lanes) : thread_group(lanes) {}

    // Any trivially copyable type can be shuffled, a word at a time.
    template <class T>
    T shfl(T value, unsigned rank) const {
        unsigned words[(sizeof(T) + 3) / 4] = {};
        memcpy(words, (const void*)&value, sizeof(T));
        const int source = static_cast<int>(lane_of(rank % size()));
        for (unsigned& word : words) word = __shfl_sync(lanes(), word, source);
        memcpy((void*)&value, words, sizeof(T));
        return value;
    }
    template <class T>
    T shfl_up(T value, unsigned by) const {
        return shfl(value, thread_rank() >= by ? thread_rank() - by : thread_rank());
    }
    template <class T>
    T shfl_down(T value, unsigned by) const {
        return shfl(value, thread_rank() + by < size() ? thread_rank() + by : thread_rank());
    }

    int any(int predicate) const { return __any_sync(lanes(), predicate); }
    int all(int predicate) const { return __all_sync(lanes(), predicate); }
    unsigned ballot(int predicate) const { return by_rank(__ballot_sync(lanes(), predicate)); }
    template <class T>
    unsigned match_any(T value) const {
        return by_rank(__match_any_sync(lanes(), value));
    }
    template <class T>
    unsigned match_all(T value, int& all_equal) const {
        return by_rank(__match_all_sync(lanes(), value, &all_equal));
    }

  private:
    template <class Label>
    friend coalesced_group labeled_partition(const coalesced_group& parent, Label label);

    unsigned by_rank(unsigned by_lane) const {
        unsigned packed = 0;
        for (unsigned rank = 0; rank < size(); ++rank) {
            packed |= (by_lane >> lane_of(rank) & 1) << rank;
        }
        return packed;
    }
};

struct Cut {};  // tells cutting a parent into tiles from copying a tile

template <unsigned Size, class Parent = void, bool = (Size > warpSize)>
class thread_block_tile : public coalesced_group {
  public:
    template <class Group>
    thread_block_tile(Cut /*tag*/, const Group& parent)
        : coalesced_group(tile_of(lanes_of(parent), Size)),
          meta_rank_(parent.thread_rank() / Size),
          meta_size_((parent.size() + Size - 1) / Size) {}
    template <class Other>
    thread_block_tile(const thread_block_tile<Size, Other>& tile)
        : coalesced_group(tile),
          meta_rank_(tile.meta_group_rank()),
          meta_size_(tile.meta_group_size()) {}

    static constexpr unsigned size() { return Size; }
    static constexpr unsigned num_threads() { return Size; }
    unsigned meta_group_rank() const { return meta_rank_; }
    unsigned meta_group_size() const { return meta_size_; }

    template <class T>
    T shfl_xor(T value, unsigned flip) const {
        return shfl(value, thread_rank() ^ flip);
    }

  private:
    // The tiles of a tile of several warps are those of the block.
    template <class Group>
    static thread_group lanes_of(const Group& parent) {
        if constexpr (std::is_base_of_v<thread_group, Group>) {
            return static_cast<const thread_group&>(parent);
        } else {
            return static_cast<const thread_group&>(thread_block());
        }
    }

    unsigned meta_rank_, meta_size_;
};

// A tile of several warps knows its ranks, and can be cut into smaller tiles. It cannot shuffle.
template <unsigned Size, class Parent>
class thread_block_tile<Size, Parent, true> {
  public:
    template <class Group>
    thread_block_tile(Cut /*tag*/, const Group& parent)
        : meta_rank_(parent.thread_rank() / Size), meta_size_((parent.size() + Size - 1) / Size) {}
    template <class Other>
    thread_block_tile(const thread_block_tile<Size, Other>& tile)
        : meta_rank_(tile.meta_group_rank()), meta_size_(tile.meta_group_size()) {}

    static constexpr unsigned size() { return Size; }
    static constexpr unsigned num_threads() { return Size; }
    static unsigned thread_rank() { return thread_block().thread_rank() % Size; }
    unsigned meta_group_rank() const { return meta_rank_; }
    unsigned meta_group_size() const { return meta_size_; }

    void sync() const {
        if (thread_block().size() != Size) {
            warpbook::detail::unsupported("sync() of a tile that is between a warp and the block");
        }
        __syncthreads();
    }

  private:
    unsigned meta_rank_, meta_size_;
};

// Where a GPU keeps the barriers of large tiles.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

class grid_group {
  public:
    static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long block_rank() {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long long size() { return num_blocks() * thread_block().size(); }
    static unsigned long long num_threads() { return size(); }
    static unsigned long long thread_rank() {
        return block_rank() * thread_block().size() + thread_block().thread_rank();
    }
    static void sync() { warpbook::detail::unsupported("grid-wide synchronisation"); }
};

inline thread_block this_thread_block() { return {}; }
template <unsigned MaxBlockSize>
thread_block this_thread_block(block_tile_memory<MaxBlockSize>& /*room*/) {
    return {};
}
inline grid_group this_grid() { return {}; }
inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

inline thread_group tiled_partition(const thread_group& parent, unsigned width) {
    return thread_group(thread_group::tile_of(parent, width));
}
template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return thread_block_tile<Size, Parent>(Cut(), parent);
}

template <class Label>
coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
    return coalesced_group(__match_any_sync(parent.lanes(), label));
}
inline coalesced_group binary_partition(const coalesced_group& parent, bool side) {
    return labeled_partition(parent, int{side});
}

template <class Group>
void sync(const Group& group) {
    group.sync();
}

}  // namespace cooperative_groups
