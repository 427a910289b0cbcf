#include "machine/streams.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "machine/device_limits.h"
#include "machine/image.h"

namespace warpbook::detail {
namespace {

// Streams that wait for the default stream have even numbers. No number is used twice.
constexpr std::size_t default_stream = 0, per_thread_stream = 2;
std::size_t next_even_number = 4;

bool waits_for_default(std::size_t stream) { return stream % 2 == 0; }

auto& streams = *new std::unordered_map<std::size_t, Stream>{
    {default_stream, {default_stream, {}}}, {per_thread_stream, {per_thread_stream, {}}}};

// The events that streams with even numbers wait for, and so the default stream too.
auto& awaited_by_default = *new Progress;

// What the host has not waited for, by start, and two indexes to it.
auto& unfinished = *new std::map<Time, Operation>;
auto& by_stream = *new std::set<std::pair<std::size_t, Time>>;
auto& before_default = *new std::set<Time>;

auto& host = *new Precedence;

// A host that never waits must not fill the memory. A GPU's queue is finite too, and far shorter.
constexpr std::size_t most_remembered_bytes = 32 * limits::mib, fewest_remembered = 16;
std::size_t remembered_bytes = 0;

std::size_t bytes_of(const Operation& operation) {
    return 2 * sizeof(Operation) + operation.stretches.size() * sizeof(Stretch);
}

void forget(Time start) {
    const Operation& operation = unfinished.at(start);
    remembered_bytes -= bytes_of(operation);
    by_stream.erase({operation.stream, start});
    before_default.erase(start);
    unfinished.erase(start);
}

// The start of the stream's first unfinished operation after `time`, or else the end of time.
Time first_unfinished(std::size_t stream, Time time = 0) {
    const auto found = by_stream.upper_bound({stream, time});
    return found != by_stream.end() && found->first == stream ? found->second : Stamp::time_limit;
}

// The start of the first unfinished operation that an entry for this stream could cover.
Time first_covered_by(std::size_t stream) {
    if (stream != default_stream) return first_unfinished(stream);
    return before_default.empty() ? Stamp::time_limit : *before_default.begin();
}

Time entry_for(const Progress& progress, std::size_t stream) {
    const auto found = progress.find(stream);
    return found != progress.end() ? found->second : 0;
}

Time implied_by_default(const Progress& progress, std::size_t stream) {
    return waits_for_default(stream) ? entry_for(progress, default_stream) : 0;
}

Time finished_up_to(const Progress& progress, std::size_t stream) {
    return std::max(entry_for(progress, stream), implied_by_default(progress, stream));
}

// Drops the entries that say nothing new, so that a thousand streams cost no more each than one.
void merge(Progress& into, const Progress& from) {
    for (const auto& [stream, time] : from) into[stream] = std::max(into[stream], time);
    for (auto entry = into.begin(); entry != into.end();) {
        const auto [stream, time] = *entry;
        const bool implied = stream != default_stream && time <= implied_by_default(into, stream);
        entry = implied || time < first_covered_by(stream) ? into.erase(entry) : std::next(entry);
    }
}

}  // namespace

std::uint64_t Operation::block_at(Time time) const {
    const auto after = std::upper_bound(stretches.begin(), stretches.end(), time,
                                        [](Time t, Stretch stretch) { return t < stretch.start; });
    return std::prev(after)->block;
}

Precedence::Precedence(Progress progress) : progress_(std::move(progress)) {
    // Too early a time only costs look-ups, so many busy streams are not all asked.
    int streams_left = 16;
    for (auto entry = by_stream.begin(); entry != by_stream.end();
         entry = by_stream.lower_bound({entry->first + 1, 0})) {
        if (streams_left-- == 0) {
            settled_before_ = unfinished.begin()->first;
            return;
        }
        const Time first = first_unfinished(entry->first, finished_up_to(progress_, entry->first));
        settled_before_ = std::min(settled_before_, first);
    }
}

const Operation* Precedence::find_rival(Time time) const {
    const auto after = unfinished.upper_bound(time);
    if (after == unfinished.begin()) return nullptr;
    const Operation& operation = std::prev(after)->second;
    const bool finished = operation.start <= finished_up_to(progress_, operation.stream);
    return time > operation.end || finished ? nullptr : &operation;
}

Stream* find_stream(cudaStream_t handle) {
    const auto found = streams.find(
        handle == cudaStreamLegacy ? default_stream : reinterpret_cast<std::uintptr_t>(handle));
    return found != streams.end() ? &found->second : nullptr;
}

cudaStream_t create_stream(bool is_blocking) {
    const std::size_t number = next_even_number + (is_blocking ? 0 : 1);
    next_even_number += 2;
    streams[number].number = number;
    return reinterpret_cast<cudaStream_t>(number);
}

bool destroy_stream(const Stream& stream) {
    const std::size_t number = stream.number;
    return number > per_thread_stream && streams.erase(number) != 0;
}

void destroy_streams() {
    for (auto entry = streams.begin(); entry != streams.end();) {
        entry = entry->first > per_thread_stream ? streams.erase(entry) : std::next(entry);
    }
}

Progress progress_before_next(const Stream& stream) {
    // The default stream and the blocking streams wait for each other, in both directions.
    if (stream.number == default_stream) {
        merge(awaited_by_default, {{default_stream, now}});
        return awaited_by_default;
    }
    Progress progress = stream.progress;
    merge(progress,
          waits_for_default(stream.number) ? streams[default_stream].progress : Progress());
    return progress;
}

Progress work_in(const Stream& stream) {
    return stream.number == default_stream ? progress_before_next(stream) : stream.progress;
}

void wait_in_stream(Stream& stream, const Progress& progress) {
    merge(stream.progress, progress);
    if (waits_for_default(stream.number)) merge(awaited_by_default, progress);
}

Issued issue(Stream& stream, const char* name) {
    while (remembered_bytes > most_remembered_bytes && unfinished.size() > fewest_remembered) {
        forget(unfinished.begin()->first);
    }
    Precedence precedence(progress_before_next(stream));
    const Time start = tick();
    Operation& operation = unfinished[start];
    operation.start = start;
    operation.stream = stream.number;
    operation.name = name;
    operation.issued_at = capture_stack();
    by_stream.emplace(stream.number, start);
    if (waits_for_default(stream.number)) before_default.insert(start);

    stream.progress = precedence.progress();
    stream.progress[stream.number] = start;
    host = Precedence(Progress());
    return {operation, std::move(precedence)};
}

void end_operation(Operation& operation) {
    operation.end = now;
    remembered_bytes += bytes_of(operation);
}

const Precedence& host_precedence() { return host; }

void wait_on_host(const Progress& progress) {
    for (const auto& [stream, time] : progress) {
        while (first_covered_by(stream) <= time) forget(first_covered_by(stream));
    }
    host = Precedence(Progress());
}

bool host_has_waited_for(const Progress& progress) {
    return std::all_of(progress.begin(), progress.end(), [](const auto& entry) {
        return entry.second < first_covered_by(entry.first);
    });
}

Progress all_issued_work() {
    Progress progress;
    for (const auto& [start, operation] : unfinished) progress[operation.stream] = start;
    return progress;
}

}  // namespace warpbook::detail
