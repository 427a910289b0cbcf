// The registers that tell a thread where it is, such as %tid.x.
#include <chrono>

#include "machine/settings.h"
#include "ptx/decode/decoder.h"
#include "ptx/run/checked.h"

namespace warpbook::detail::ptx {
namespace {

template <class Triple>
Word along(Triple triple, unsigned axis) {
    return axis == 0 ? triple.x : axis == 1 ? triple.y : triple.z;
}

Word cluster_size(const WarpRun& warp, unsigned axis) {
    return along(warp.block->grid->request.cluster, axis);
}
Word grid_size(const WarpRun& warp, unsigned axis) {
    return along(warp.block->grid->request.config.grid, axis);
}
Word block_index(const WarpRun& warp, unsigned axis) { return along(warp.block->index, axis); }
Word index_in_cluster(const WarpRun& warp, unsigned axis) {
    return block_index(warp, axis) % cluster_size(warp, axis);
}
const Request& request_of(const WarpRun& warp) { return warp.block->grid->request; }

using Reader = Word (*)(const WarpRun& warp, unsigned axis);

// Those that are the same for all of a warp's lanes.
const std::map<std::string_view, Reader> uniform_registers = {
    {"%ntid",
     [](const WarpRun& w, unsigned axis) { return along(request_of(w).config.block, axis); }},
    {"%ctaid", block_index},
    {"%nctaid", grid_size},
    {"%clusterid",
     [](const WarpRun& w, unsigned axis) { return block_index(w, axis) / cluster_size(w, axis); }},
    {"%nclusterid",
     [](const WarpRun& w, unsigned axis) { return grid_size(w, axis) / cluster_size(w, axis); }},
    {"%cluster_ctaid", index_in_cluster},
    {"%cluster_nctaid", cluster_size},
    {"%cluster_ctarank",
     [](const WarpRun& w, unsigned) {
         return index_in_cluster(w, 0) +
                cluster_size(w, 0) *
                    (index_in_cluster(w, 1) + cluster_size(w, 1) * index_in_cluster(w, 2));
     }},
    {"%cluster_nctarank",
     [](const WarpRun& w, unsigned) -> Word { return volume(request_of(w).cluster); }},
    {"%is_explicit_cluster",
     [](const WarpRun& w, unsigned) -> Word { return w.block->grid->has_clusters(); }},
    {"%warpid", [](const WarpRun& w, unsigned) { return w.number; }},
    {"%nwarpid",
     [](const WarpRun&, unsigned) { return limits::multiprocessor_threads / warp_size; }},
    {"%smid",
     [](const WarpRun& w, unsigned) -> Word { return w.block->number % settings.multiprocessors; }},
    {"%nsmid", [](const WarpRun&, unsigned) -> Word { return settings.multiprocessors; }},
    {"%gridid", [](const WarpRun&, unsigned) -> Word { return launches_begun; }},
    {"%dynamic_smem_size",
     [](const WarpRun& w, unsigned) -> Word { return request_of(w).config.shared_bytes; }},
    {"%total_smem_size",
     [](const WarpRun& w, unsigned) -> Word {
         return request_of(w).config.shared_bytes + request_of(w).kernel->info.static_shared_bytes;
     }},
    {"%reserved_smem_offset_1",
     [](const WarpRun& w, unsigned) { return request_of(w).kernel->shared[0].address; }},
    {"%envreg1", [](const WarpRun& w, unsigned) -> Word { return w.block->grid->workspace >> 32; }},
    {"%envreg2", [](const WarpRun& w, unsigned) -> Word { return w.block->grid->workspace; }},
};

// Each is followed by the zeros of its upper half.
const std::map<std::string_view, std::array<Lanes, 2>> lane_registers = {
    {"%laneid", {lanes_of([](unsigned lane) { return lane; })}},
    {"%lanemask_eq", {lane_bits}},
    {"%lanemask_lt", {lanes_of([](unsigned lane) { return (1U << lane) - 1; })}},
    {"%lanemask_le", {lanes_of([](unsigned lane) { return (2U << lane) - 1; })}},
    {"%lanemask_gt", {lanes_of([](unsigned lane) { return ~1U << lane; })}},
    {"%lanemask_ge", {lanes_of([](unsigned lane) { return ~0U << lane; })}},
};

void read_clock(WarpRun& warp, const Op& op, Slot result) {
    on_clock_read(warp.block->checked(warp, op).witness.latest_thread());
    const auto time = std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch());
    warp.set(result, in_every_lane(static_cast<Word>(time.count())));
    warp.set(result + 1, in_every_lane(static_cast<Word>(time.count() >> 32)));
}

}  // namespace

std::optional<Slot> special_register(Decoder& d, std::string_view name) {
    const std::size_t dot = std::min(name.find('.'), name.size());
    const std::string_view base = name.substr(0, dot), suffix = name.substr(dot);
    const unsigned axis = suffix == ".y" ? 1 : suffix == ".z" ? 2 : 0;
    if (const auto found = lane_registers.find(name); found != lane_registers.end()) {
        return Slot::fixed(found->second.data());
    }
    const Slot result = d.scratch(2);
    if (name == "%clock" || name == "%clock64" || name == "%globaltimer" ||
        name == "%globaltimer_lo") {
        d.emit([=](WarpRun& warp, const Op& op) { read_clock(warp, op, result); });
        return result;
    }
    if (base == "%tid") {
        d.emit_quiet([=](WarpRun& warp, const Op&) {
            warp.set(result, warp.block->grid->thread_index[warp.number][axis]);
        });
    } else if (const auto found = uniform_registers.find(base); found != uniform_registers.end()) {
        d.emit_quiet([=, reader = found->second](WarpRun& warp, const Op&) {
            warp.set(result, in_every_lane(reader(warp, axis)));
        });
    } else {
        return {};
    }
    if (d.last_type && d.last_type->bytes() > sizeof(Word)) d.copy(result + 1, constant(0));
    return result;
}

}  // namespace warpbook::detail::ptx
