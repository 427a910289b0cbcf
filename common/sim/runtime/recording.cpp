#include "recording.h"

#include <map>
#include <string_view>

#include "describe.h"

namespace warpbook::detail {
namespace {

constexpr std::size_t events_a_block = 1 << 15, events_in_all = 1 << 19;
constexpr std::size_t first_threads = 1024, first_blocks = 32, barriers_a_block = 500;
constexpr int launches_a_kernel = 3, faulty_blocks_a_launch = 4;
constexpr std::size_t numbers_a_record = 350, gaps_a_buffer = 4000;

// As warpbook/_viewer/recording.py reads them.
struct Recorded {
    std::int64_t rank, phase, kind, buffer, offset, size, code_address;
};
constexpr std::size_t event_numbers = sizeof(Recorded) / sizeof(std::int64_t);

struct Recording {
    std::vector<Recorded> events;  // of the running block
    std::array<std::size_t, limits::block_threads> made{};
    std::vector<std::int64_t> barriers;
    std::int64_t phase = 0;
    std::size_t faults_before = 0, events_written = 0;

    bool is_wanted = false;  // even if it has no fault
    int faulty_blocks = 0, blocks_written = 0;
    std::map<const Buffer*, std::vector<bool>> touched;  // a flag a byte
    std::map<std::string_view, int> launches_of;
};
auto& recording = *new Recording;

void write_numbers(const char* type, const std::int64_t* numbers, std::size_t count) {
    for (std::size_t first = 0; first < count; first += numbers_a_record) {
        Record(type)
            .list("numbers", numbers + first, std::min(numbers_a_record, count - first))
            .write();
    }
}

// The ranges of bytes for which `test` holds, as first and end. Past the last that fits, all is
// unknown.
template <class Test>
void write_ranges(const char* type, std::size_t size, const Test& test) {
    static std::array<std::int64_t, 2 * gaps_a_buffer> edges;
    std::size_t count = 0;
    for (std::size_t byte = 0; byte <= size && count < edges.size(); ++byte) {
        if ((byte < size && test(byte)) != (count % 2 == 1))
            edges[count++] = static_cast<std::int64_t>(byte);
    }
    write_numbers(type, edges.data(), count);
    if (count == edges.size()) Record("ranges-cut").write();
}

std::uint64_t block_number() {
    return blockIdx.x +
           std::uint64_t{gridDim.x} * (blockIdx.y + std::uint64_t{gridDim.y} * blockIdx.z);
}

void write_block() {
    const auto is_cut = [](std::size_t made) { return made > events_a_block / block.size; };
    Record("block")
        .number("number", static_cast<std::int64_t>(block_number()))
        .number("phases", recording.phase + 1)
        .number("cut", std::any_of(recording.made.begin(), recording.made.end(), is_cut))
        .write();
    write_numbers("barriers", recording.barriers.data(), recording.barriers.size());
    write_numbers("events", reinterpret_cast<const std::int64_t*>(recording.events.data()),
                  recording.events.size() * event_numbers);
    recording.events_written += recording.events.size();
    ++recording.blocks_written;
}

}  // namespace

void begin_recording() {
    const int earlier = recording.launches_of[launch_in_progress->operation.name]++;
    recording.is_wanted = earlier < launches_a_kernel && recording.events_written < events_in_all;
    recording.faulty_blocks = recording.blocks_written = 0;
    recording.faults_before = distinct_faults();
    recording.touched.clear();
    recording.events.reserve(events_a_block);
    recording.barriers.reserve(barriers_a_block);
}

void record_access(const Buffer& buffer, Range bytes, Access kind, Site site) {
    const auto offset = static_cast<std::int64_t>(bytes.begin - buffer.bytes.begin);
    std::vector<bool>& touched = recording.touched[&buffer];
    touched.resize(buffer.bytes.size);
    if (buffer.holds(bytes.begin, bytes.size))
        std::fill_n(touched.begin() + offset, bytes.size, true);

    if (++recording.made[running->rank] > events_a_block / block.size) return;
    recording.events.push_back({running->rank, recording.phase, is_write(kind) + is_atomic(kind),
                                static_cast<std::int64_t>(buffer.number), offset,
                                static_cast<std::int64_t>(bytes.size), address_of(site)});
}

void record_barrier(Site site) {
    ++recording.phase;
    if (recording.barriers.size() < barriers_a_block)
        recording.barriers.push_back(address_of(site));
}

void record_block_end() {
    const std::uint64_t number = block_number();
    const bool is_first =
        number < std::clamp<std::size_t>(first_threads / block.size, 4, first_blocks);
    const bool is_last = number + 1 == launch_in_progress->operation.block_order.count();
    const bool is_faulty = distinct_faults() > recording.faults_before &&
                           ++recording.faulty_blocks <= faulty_blocks_a_launch;
    if (is_faulty || (recording.is_wanted && (is_first || is_last))) write_block();

    recording.faults_before = distinct_faults();
    recording.events.clear();
    recording.barriers.clear();
    recording.made.fill(0);
    recording.phase = 0;
}

void finish_recording() {
    if (!recording.events.empty()) write_block();  // the program is dying in this block
    if (recording.blocks_written == 0) return;
    for (const auto& entry : recording.touched) {
        const Buffer& buffer = *entry.first;
        const std::vector<bool>& touched = entry.second;
        Record record("drawn-buffer");
        describe_buffer(record, "buffer", buffer);
        record.write();
        if (buffer.space == Space::shared || buffer.freed) continue;
        write_ranges("untouched", touched.size(), [&](std::size_t byte) { return !touched[byte]; });
        if (buffer.fully_written || buffer.host_may_touch()) continue;
        write_ranges("unwritten", touched.size(),
                     [&](std::size_t byte) { return buffer.written[byte] == 0; });
    }
}

}  // namespace warpbook::detail
