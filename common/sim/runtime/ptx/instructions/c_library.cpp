// What a kernel may call of the C library, and the note that our curand_kernel.h leaves.
#include <cstdio>

#include "machine/device_heap.h"
#include "machine/device_output.h"
#include "ptx/decode/definitions.h"
#include "ptx/run/checked.h"

namespace warpbook::detail::ptx {
namespace {

// One lane's view of memory.
struct LaneMemory {
    Wide number_at(Wide address, unsigned size) const {
        return read_for_lane(warp, op, lane, address, size);
    }

    std::string text_at(Wide address, std::size_t longest = SIZE_MAX) const {
        // A literal is no access of the program's, to be checked or counted.
        const Buffer* buffer = arena.owner(address);
        if (buffer != nullptr && buffer->holds(address, 1) &&
            buffer->origin == Buffer::Origin::variable) {
            const auto* start = reinterpret_cast<const char*>(address);
            return {start, strnlen(start, std::min(longest, buffer->bytes.end() - address))};
        }
        constexpr std::size_t longest_read = 1 << 16;
        std::string text;
        for (char c = 0; text.size() < std::min(longest, longest_read) &&
                         (c = static_cast<char>(number_at(address++, 1))) != 0;) {
            text += c;
        }
        return text;
    }

    WarpRun& warp;
    const Op& op;
    unsigned lane;
};

template <class Value>
std::string formatted(const std::string& conversion, Value value) {
    std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
    std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
    return text;
}

// The arguments lie one after another, each aligned to its size.
std::string print_to_text(const LaneMemory& memory, const std::string& format, Wide arguments) {
    const auto next_argument = [&](unsigned size) {
        arguments = (arguments + size - 1) / size * size + size;
        return arguments != size ? memory.number_at(arguments - size, size) : 0;
    };
    std::string text;
    for (std::size_t at = 0; at < format.size(); ++at) {
        const std::size_t sizes = format.find_first_not_of("-+ #0123456789.*", at + 1);
        const std::size_t end = format.find_first_not_of("hlLzjt", std::min(sizes, format.size()));
        if (format[at] != '%' || end == std::string::npos) {
            text += format[at];
            continue;
        }
        std::string conversion;
        for (; at < sizes; ++at) {
            conversion += format[at] == '*' ? std::to_string(static_cast<int>(next_argument(4)))
                                            : format.substr(at, 1);
        }
        const std::string size = format.substr(sizes, end - sizes);
        const char kind = format[at = end];
        if (std::strchr("fFeEgGaA", kind) != nullptr) {
            text += formatted(conversion + kind, std::bit_cast<double>(next_argument(8)));
        } else if (kind == 's') {
            const Wide address = next_argument(8);
            const std::size_t point = conversion.find('.');
            const std::size_t longest = point != std::string::npos
                                            ? std::strtoull(&conversion[point + 1], nullptr, 10)
                                            : SIZE_MAX;
            text += formatted(conversion + kind,
                              address != 0 ? memory.text_at(address, longest).c_str() : "(null)");
        } else if (std::strchr("diouxXcp", kind) == nullptr) {
            text += kind;
        } else if (kind == 'p' || (!size.empty() && size[0] != 'h')) {
            text += formatted(conversion + (kind == 'p' || kind == 'c' ? "" : "ll") + kind,
                              next_argument(8));
        } else {
            text += formatted(conversion.append(size) + kind, static_cast<Word>(next_argument(4)));
        }
    }
    return text;
}

void print(Decoder& d, const Call& call) {
    d.emit([format_at = call.argument(d, 0, 8), arguments = call.argument(d, 1, 8),
            result = call.result(d)](WarpRun& warp, const Op& op) {
        for_each_thread(warp, op, [&](const Thread& thread, unsigned lane) {
            const LaneMemory memory{warp, op, lane};
            const std::string format = memory.text_at(read<Wide>(warp.at(format_at), lane));
            std::string text = print_to_text(memory, format, read<Wide>(warp.at(arguments), lane));
            on_printf(thread, format.c_str(), op.site);
            write(warp.at(result), lane,
                  device_print(thread, op.site, format.c_str(), std::move(text)));
        });
    });
}

void fail_assertion(Decoder& d, const Call& call) {
    const std::array slots = {call.argument(d, 0, 8), call.argument(d, 1, 8), call.argument(d, 2),
                              call.argument(d, 3, 8)};
    d.emit([slots](WarpRun& warp, const Op& op) -> const Op* {
        const unsigned lane = first_of(warp.lanes);
        const Thread& thread = warp.block->checked(warp, op).witness.thread(lane);
        const auto text = [&](Slot slot) {
            return LaneMemory{warp, op, lane}.text_at(read<Wide>(warp.at(slot), lane));
        };
        const auto& [condition, file, line, function] = slots;
        const uint3 block = warp.block->index,
                    index = coordinates(thread.rank, warp.block->grid->request.config.block);
        std::fprintf(stderr,
                     "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                     text(file).c_str(), read<Word>(warp.at(line), lane), text(function).c_str(),
                     block.x, block.y, block.z, index.x, index.y, index.z, text(condition).c_str());
        on_trap(thread, cudaErrorAssert, text(condition).c_str());
        throw LaunchFailed();
    });
}

void allocate_in_kernel(Decoder& d, const Call& call) {
    d.emit(
        [size = call.argument(d, 0, 8), result = call.result(d, 8)](WarpRun& warp, const Op& op) {
            for_each_thread(warp, op, [&](const Thread&, unsigned lane) {
                write(warp.at(result), lane,
                      reinterpret_cast<Wide>(device_malloc(read<Wide>(warp.at(size), lane))));
            });
        });
}

void free_in_kernel(Decoder& d, const Call& call) {
    d.emit([pointer = call.argument(d, 0, 8)](WarpRun& warp, const Op& op) {
        for_each_thread(warp, op, [&](const Thread& thread, unsigned lane) {
            const auto* memory = reinterpret_cast<const void*>(read<Wide>(warp.at(pointer), lane));
            if (memory == nullptr) return;
            require(on_device_free(thread, memory));
            device_free(*arena.owner(memory));
        });
    });
    d.copy(call.result(d), constant(cudaSuccess));
}

void note_seeding(Decoder& d, const Call& call) {
    const std::array slots = {call.argument(d, 0, 8), call.argument(d, 1, 8),
                              call.argument(d, 2, 8)};
    d.emit([slots](WarpRun& warp, const Op& op) {
        std::array<RandomStream, warp_size> streams{};
        for_each_lane(warp.lanes, [&](unsigned lane) {
            for (unsigned i = 0; i < slots.size(); ++i) {
                streams[lane][i] = read<Wide>(warp.at(slots[i]), lane);
            }
        });
        warp.block->tell(warp, op, [streams, lanes = warp.lanes](Witness& witness) {
            for_each_lane(lanes, [&](unsigned lane) {
                on_random_stream(witness.thread(lane), streams[lane]);
            });
        });
    });
}

const Builtins c_library({
    {"vprintf", print},
    {"__assertfail", fail_assertion},
    {"malloc", allocate_in_kernel},
    {"__nv_aligned_device_malloc_impl", allocate_in_kernel},
    {"free", free_in_kernel},
    {"__cudaCDP2Free", free_in_kernel},
    {"warpbook_note_random_stream", note_seeding},
});

}  // namespace
}  // namespace warpbook::detail::ptx
