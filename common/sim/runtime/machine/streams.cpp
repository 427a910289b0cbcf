#include "machine/streams.h"

#include <algorithm>
#include <map>
#include <utility>

#include "machine/image.h"

namespace warpbook::detail {
namespace {

constexpr std::size_t default_stream = 0, per_thread_stream = 1;

auto& streams = *new std::deque<Stream>{{default_stream, true, true, {}, {}},
                                        {per_thread_stream, true, true, {}, {}}};
auto& unfinished = *new std::map<Time, Operation>;  // that the host has not waited for, by start
auto& host = *new Precedence;

Time finished_up_to(const Progress& progress, std::size_t stream) {
    return stream < progress.size() ? progress[stream] : 0;
}

}  // namespace

void merge(Progress& into, const Progress& from) {
    into.resize(std::max(into.size(), from.size()));
    for (std::size_t i = 0; i < from.size(); ++i) into[i] = std::max(into[i], from[i]);
}

std::uint64_t Operation::block_at(Time time) const {
    const auto after = std::upper_bound(stretches.begin(), stretches.end(), time,
                                        [](Time t, Stretch stretch) { return t < stretch.start; });
    return std::prev(after)->block;
}

Precedence::Precedence(Progress progress) : progress_(std::move(progress)) {
    for (const Stream& stream : streams) {
        const auto first = std::upper_bound(stream.unfinished.begin(), stream.unfinished.end(),
                                            finished_up_to(progress_, stream.number));
        if (first != stream.unfinished.end()) settled_before_ = std::min(settled_before_, *first);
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
    if (handle == nullptr || handle == cudaStreamLegacy) return &streams[default_stream];
    if (handle == cudaStreamPerThread) return &streams[per_thread_stream];
    for (Stream& stream : streams) {
        if (static_cast<void*>(&stream) == handle && stream.exists) return &stream;
    }
    return nullptr;
}

Stream& create_stream(bool waits_for_default) {
    const auto spare = std::find_if(streams.begin(), streams.end(), [](const Stream& stream) {
        return !stream.exists && stream.unfinished.empty();
    });
    const std::size_t number = spare - streams.begin();
    if (spare == streams.end()) streams.emplace_back();
    return streams[number] = {number, true, waits_for_default, {}, {}};
}

Progress progress_before_next(const Stream& stream) {
    Progress progress = stream.progress;
    merge(progress, host.progress());
    // The default stream and the ordinary streams wait for each other, in both directions.
    if (stream.number == default_stream) {
        for (const Stream& other : streams) {
            if (other.waits_for_default) merge(progress, other.progress);
        }
    } else if (stream.waits_for_default) {
        merge(progress, streams[default_stream].progress);
    }
    return progress;
}

Issued issue(Stream& stream, const char* name) {
    Precedence precedence(progress_before_next(stream));
    const Time start = tick();
    Operation& operation = unfinished[start];
    operation.start = start;
    operation.stream = stream.number;
    operation.name = name;
    operation.issued_at = capture_stack();

    stream.progress = precedence.progress();
    stream.progress.resize(streams.size());
    stream.progress[stream.number] = start;
    stream.unfinished.push_back(start);
    host = Precedence(host.progress());
    return {operation, std::move(precedence)};
}

const Precedence& host_precedence() { return host; }

void wait_on_host(const Progress& progress) {
    Progress known = host.progress();
    merge(known, progress);
    for (Stream& stream : streams) {
        auto& starts = stream.unfinished;
        while (!starts.empty() && starts.front() <= finished_up_to(known, stream.number)) {
            unfinished.erase(starts.front());
            starts.pop_front();
        }
    }
    host = Precedence(known);
}

Progress all_issued_work() { return Progress(streams.size(), now); }

}  // namespace warpbook::detail
