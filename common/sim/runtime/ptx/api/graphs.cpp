// The runtime API: building a graph, node by node or by capturing streams.
#include "ptx/api/graphs.h"

#include <span>

#include "api/memory.h"
#include "ptx/api/launch.h"

namespace warpbook::detail::ptx {
namespace {

unsigned long long captures_begun = 0;

struct NodePlace {
    cudaGraphNode_t* result;
    cudaGraph_t graph;
    const cudaGraphNode_t* after;
    size_t count;
};

cudaError_t add_node(NodePlace place, const char* name, Work work) {
    return graph_call(place.graph, [&](Graph& graph) {
        GraphNode node{name, std::move(work), {}};
        for (auto* const earlier : std::span(place.after, place.count)) {
            if (earlier == nullptr) {
                return fail(cudaErrorInvalidValue, "a node to wait for is null");
            }
            node.after.push_back(node_of(earlier));
        }
        return give(place.result,
                    reinterpret_cast<cudaGraphNode_t>(&graph.nodes.emplace_back(node)));
    });
}

// As CUDA lists things: with no array it only counts them.
cudaError_t list_nodes(cudaGraph_t handle, cudaGraphNode_t* nodes, size_t* count, bool only_roots) {
    return graph_call(handle, [&](Graph& graph) {
        size_t listed = 0;
        for (GraphNode& node : graph.nodes) {
            if ((only_roots && !node.after.empty()) || (nodes != nullptr && listed == *count)) {
                continue;
            }
            if (nodes != nullptr) nodes[listed] = reinterpret_cast<cudaGraphNode_t>(&node);
            ++listed;
        }
        return give(count, listed);
    });
}

// Every node must lead to where the stream that began the capture has got to.
bool is_joined(const CapturePoint& end) {
    std::set<const GraphNode*> awaited(end.last.begin(), end.last.end());
    for (const GraphNode& node : end.capture->graph->nodes) {
        awaited.insert(node.after.begin(), node.after.end());
    }
    return awaited.size() == end.capture->graph->nodes.size();
}

// CUDA has only cudaMemset's bytes, so wider elements are copied from the host.
Work fill_work(const cudaMemsetParams& fill) {
    const size_t width = fill.width * fill.elementSize, pitch = std::max(fill.pitch, width);
    return [=](cudaStream_t stream) {
        std::vector<char> values(width * fill.height);
        for (size_t at = 0; at < values.size(); at += fill.elementSize) {
            std::memcpy(&values[at], &fill.value, fill.elementSize);
        }
        return cudaMemcpy2DAsync(fill.dst, pitch, values.data(), width, width, fill.height,
                                 cudaMemcpyHostToDevice, stream);
    };
}

}  // namespace

Work work_for(const cudaKernelNodeParams& launch) {
    if (launch.extra != nullptr) stop_unsupported("a kernel node whose arguments are in `extra`");
    return as_work(request_for(launch.func,
                               {launch.gridDim, launch.blockDim, launch.sharedMemBytes},
                               launch.kernelParams));
}

}  // namespace warpbook::detail::ptx

using namespace warpbook::detail;

cudaError_t cudaGraphCreate(cudaGraph_t* handle, unsigned flags) {
    return flags_call(flags, 0, [&] {
        auto* const graph = new Graph;
        ptx::live_graphs.insert(graph);
        return give(handle, ptx::handle_of(graph));
    });
}

cudaError_t cudaGraphDestroy(cudaGraph_t handle) {
    return ptx::graph_call(handle, [](Graph& graph) {
        ptx::live_graphs.erase(&graph);
        delete &graph;
        return cudaSuccess;
    });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t original) {
    return ptx::graph_call(original, [&](const Graph& graph) {
        auto* const copy = new Graph(graph);
        std::map<const GraphNode*, GraphNode*> twins;
        for (size_t i = 0; i < graph.nodes.size(); ++i) twins[&graph.nodes[i]] = &copy->nodes[i];
        for (GraphNode& node : copy->nodes) {
            for (GraphNode*& earlier : node.after) earlier = twins[earlier];
        }
        ptx::live_graphs.insert(copy);
        return give(clone, ptx::handle_of(copy));
    });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
    return ptx::list_nodes(graph, nodes, count, false);
}
cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
    return ptx::list_nodes(graph, nodes, count, true);
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaKernelNodeParams* launch) {
    return ptx::add_node({node, graph, after, count}, "a kernel", ptx::work_for(*launch));
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
    return api_call([&] { return give(&ptx::node_of(node)->work, ptx::work_for(*launch)); });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemcpy3DParms* copy) {
    return ptx::add_node(
        {node, graph, after, count}, "a copy",
        [copy = *copy](cudaStream_t stream) { return cudaMemcpy3DAsync(&copy, stream); });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count, void* to,
                                     const void* from, size_t bytes, cudaMemcpyKind kind) {
    return ptx::add_node({node, graph, after, count}, "a copy", [=](cudaStream_t stream) {
        return cudaMemcpyAsync(to, from, bytes, kind, stream);
    });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemsetParams* fill) {
    if (const unsigned size = fill->elementSize; size != 1 && size != 2 && size != 4) {
        return api_call(
            [] { return fail(cudaErrorInvalidValue, "a memset's elements have 1, 2 or 4 bytes"); });
    }
    return ptx::add_node({node, graph, after, count}, "a memset", ptx::fill_work(*fill));
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                 const cudaGraphNode_t* after, size_t count,
                                 const cudaHostNodeParams* call) {
    return ptx::add_node({node, graph, after, count}, "a host function",
                         [call = *call](cudaStream_t stream) {
                             return cudaLaunchHostFunc(stream, call.fn, call.userData);
                         });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                  const cudaGraphNode_t* after, size_t count) {
    return ptx::add_node({node, graph, after, count}, "an empty node", {});
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                       const cudaGraphNode_t* after, size_t count,
                                       cudaGraph_t child) {
    return ptx::graph_call(child, [&](const Graph& inner) {
        return ptx::add_node({node, graph, after, count}, "a graph", ptx::work_for(inner));
    });
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                        const cudaGraphNode_t* after, size_t count,
                                        cudaEvent_t event) {
    return ptx::add_node({node, graph, after, count}, "an event",
                         [=](cudaStream_t stream) { return cudaEventRecord(event, stream); });
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                      const cudaGraphNode_t* after, size_t count,
                                      cudaEvent_t event) {
    return ptx::add_node({node, graph, after, count}, "a wait", [=](cudaStream_t stream) {
        return cudaStreamWaitEvent(stream, event, 0);
    });
}

// The memory has one address however often the graph is launched, so it lasts from now on.
cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count,
                                     cudaMemAllocNodeParams* allocation) {
    const cudaError_t status = cudaMalloc(&allocation->dptr, allocation->bytesize);
    if (status != cudaSuccess) return status;
    const Range bytes{reinterpret_cast<std::uintptr_t>(allocation->dptr), allocation->bytesize};
    return ptx::add_node({node, graph, after, count}, "an allocation", allocation_in_stream(bytes));
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                    const cudaGraphNode_t* after, size_t count, void* memory) {
    return ptx::add_node({node, graph, after, count}, "a free", free_in_stream(memory));
}

cudaError_t cudaDeviceGraphMemTrim(int device) { return cudaSetDevice(device); }

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to,
#if CUDART_VERSION >= 13000
                                     const cudaGraphEdgeData* /*kinds*/,
#endif
                                     size_t count) {
    return ptx::graph_call(graph, [&](Graph&) {
        for (size_t i = 0; i < count; ++i) {
            ptx::node_of(to[i])->after.push_back(ptx::node_of(from[i]));
        }
        return cudaSuccess;
    });
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/) {
    return stream_call(stream, [&](Stream&) {
        if (stream == nullptr || stream == cudaStreamLegacy) {
            return fail(cudaErrorStreamCaptureUnsupported,
                        "the default stream cannot be captured: create a stream");
        }
        if (is_capturing(stream)) {
            return fail(cudaErrorIllegalState, "the stream is being captured already");
        }
        capture_point_of(stream) = {
            std::make_shared<Capture>(Capture{.origin = stream, .id = ++ptx::captures_begun}), {}};
        return cudaSuccess;
    });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    return stream_call(stream, [&](Stream&) {
        const CapturePoint& end = capture_point_of(stream);
        if (!end.is_live() || end.capture->origin != stream) {
            return fail(cudaErrorIllegalState, "no capture was begun in this stream");
        }
        end.capture->has_ended = true;
        give(graph, nullptr);
        if (end.capture->is_spoilt) {
            return fail(cudaErrorStreamCaptureInvalidated,
                        "an earlier call has spoilt the capture");
        }
        if (!ptx::is_joined(end)) {
            return fail(
                cudaErrorStreamCaptureUnjoined,
                "another stream has joined the capture, and this one has not waited for it");
        }
        ptx::live_graphs.insert(end.capture->graph);
        return give(graph, ptx::handle_of(end.capture->graph));
    });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
    return stream_call(stream, [&](Stream&) {
        if (!is_capturing(stream)) return give(status, cudaStreamCaptureStatusNone);
        return give(status, capture_point_of(stream).capture->is_spoilt
                                ? cudaStreamCaptureStatusInvalidated
                                : cudaStreamCaptureStatusActive);
    });
}
