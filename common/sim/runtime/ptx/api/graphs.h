// Graphs and their nodes, by the handles that a program holds.
#pragma once

#include <set>

#include "api/call.h"
#include "api/capture.h"

namespace warpbook::detail::ptx {

inline auto& live_graphs = *new std::set<const Graph*>;

inline cudaGraph_t handle_of(Graph* graph) { return reinterpret_cast<cudaGraph_t>(graph); }
inline GraphNode* node_of(cudaGraphNode_t handle) { return reinterpret_cast<GraphNode*>(handle); }

template <class Body>
cudaError_t graph_call(cudaGraph_t handle, const Body& body) {
    return api_call([&]() -> cudaError_t {
        auto* const graph = reinterpret_cast<Graph*>(handle);
        if (live_graphs.contains(graph)) return body(*graph);
        return fail(cudaErrorInvalidValue, "the graph is destroyed, or was never created");
    });
}

Work work_for(const cudaKernelNodeParams& launch);

// Launches the graph as it is now.
Work work_for(const Graph& graph);

}  // namespace warpbook::detail::ptx
