// Graphs, and the capture of a stream's work into one.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "machine/cuda_types.h"

namespace warpbook::detail {

// Issues something to the stream that it is given. A node that does nothing has none.
using Work = std::function<cudaError_t(cudaStream_t)>;

struct GraphNode {
    const char* name;
    Work work;
    std::vector<GraphNode*> after;
};

struct Graph {
    std::deque<GraphNode> nodes;
};

struct Capture {
    Graph* graph = new Graph;
    cudaStream_t origin = nullptr;
    unsigned long long id = 0;
    bool is_spoilt = false, has_ended = false;
};

// Where in a capture a stream has got to, or an event was recorded.
struct CapturePoint {
    bool is_live() const { return capture != nullptr && !capture->has_ended; }

    std::shared_ptr<Capture> capture;
    std::vector<GraphNode*> last;
};

bool is_capturing(cudaStream_t stream);
CapturePoint& capture_point_of(cudaStream_t stream);

// For a stream that is capturing. The work is not done, but becomes a node.
cudaError_t capture(cudaStream_t stream, const char* name, Work work);

// The stream waits for an event that was recorded in a capture, and so takes part in it.
void join_capture(cudaStream_t stream, const CapturePoint& event);

// The host cannot wait for work that is only captured.
cudaError_t refuse_wait_in_capture(const CapturePoint& point);

}  // namespace warpbook::detail
