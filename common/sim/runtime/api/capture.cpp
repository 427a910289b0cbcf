#include "api/capture.h"

#include <algorithm>
#include <map>

#include "api/errors.h"

namespace warpbook::detail {
namespace {

auto& capture_points = *new std::map<cudaStream_t, CapturePoint>;

}  // namespace

bool is_capturing(cudaStream_t stream) {
    const auto found = capture_points.find(stream);
    return found != capture_points.end() && found->second.is_live();
}

CapturePoint& capture_point_of(cudaStream_t stream) { return capture_points[stream]; }

cudaError_t capture(cudaStream_t stream, const char* name, Work work) {
    CapturePoint& point = capture_points[stream];
    std::deque<GraphNode>& nodes = point.capture->graph->nodes;
    nodes.push_back({name, std::move(work), point.last});
    point.last = {&nodes.back()};
    return cudaSuccess;
}

void join_capture(cudaStream_t stream, const CapturePoint& event) {
    CapturePoint& point = capture_points[stream];
    if (!point.is_live()) point = {event.capture, {}};
    for (GraphNode* node : event.last) {
        if (std::count(point.last.begin(), point.last.end(), node) == 0) point.last.push_back(node);
    }
}

cudaError_t refuse_wait_in_capture(const CapturePoint& point) {
    point.capture->is_spoilt = true;
    return fail(cudaErrorStreamCaptureUnsupported,
                "the stream is being captured into a graph, so its work has not begun");
}

}  // namespace warpbook::detail
