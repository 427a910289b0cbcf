// The runtime API: launching a graph. Each of its branches runs in a stream of its own, so that the
// usual checks find an edge that is missing.
#include "ptx/api/graphs.h"

namespace warpbook::detail::ptx {
namespace {

class Schedule {
  public:
    explicit Schedule(const Graph& graph) {
        std::map<const GraphNode*, std::size_t> placed;
        std::set<const GraphNode*> begun;
        for (const GraphNode& node : graph.nodes) is_whole &= place(node, placed, begun);
    }

    cudaError_t launch(cudaStream_t handle) {
        return stream_call(handle, [&](Stream& origin) {
            const Progress start = progress_before_next(origin);
            std::vector<Progress> finished;
            for (const Step& step : steps) {
                auto* const branch = stream_for(step.branch, handle);
                Stream& stream = *find_stream(branch);
                wait_in_stream(stream, start);
                for (const std::size_t earlier : step.after) {
                    wait_in_stream(stream, finished[earlier]);
                }
                if (const cudaError_t status = step.work ? step.work(branch) : cudaSuccess;
                    status != cudaSuccess) {
                    return status;
                }
                finished.push_back(stream.progress);
            }
            for (auto* const branch : streams_) {
                wait_in_stream(origin, find_stream(branch)->progress);
            }
            return cudaSuccess;
        });
    }

    struct Step {
        const GraphNode* node;  // only to know it by: the graph may be gone
        Work work;
        std::vector<std::size_t> after;
        std::size_t branch = 0;
        bool is_followed = false;  // by another step of its branch
    };

    std::vector<Step> steps;
    bool is_whole = true;

  private:
    bool place(const GraphNode& node, std::map<const GraphNode*, std::size_t>& placed,
               std::set<const GraphNode*>& begun) {
        if (!begun.insert(&node).second) return placed.contains(&node);
        Step step{&node, node.work, {}};
        for (const GraphNode* earlier : node.after) {
            if (!place(*earlier, placed, begun)) return false;
            step.after.push_back(placed[earlier]);
        }
        const auto leader =
            std::ranges::find_if(step.after, [&](std::size_t i) { return !steps[i].is_followed; });
        step.branch = leader != step.after.end() ? steps[*leader].branch : branches_++;
        if (leader != step.after.end()) steps[*leader].is_followed = true;
        placed[&node] = steps.size();
        steps.push_back(std::move(step));
        return true;
    }

    cudaStream_t stream_for(std::size_t branch, cudaStream_t origin) {
        while (streams_.size() + 1 < branches_) streams_.push_back(create_stream(false));
        return branch == 0 ? origin : streams_[branch - 1];
    }

    std::size_t branches_ = 0;
    std::vector<cudaStream_t> streams_;
};

auto& schedules = *new std::map<cudaGraphExec_t, std::shared_ptr<Schedule>>;
std::uintptr_t schedules_made = 0;

template <class Body>
cudaError_t schedule_call(cudaGraphExec_t handle, const Body& body) {
    return api_call([&]() -> cudaError_t {
        const auto found = schedules.find(handle);
        if (found != schedules.end()) return body(found->second);
        return fail(cudaErrorInvalidValue,
                    "the graph was never instantiated, or has been destroyed");
    });
}

Work launching(const std::shared_ptr<Schedule>& schedule) {
    return [schedule](cudaStream_t stream) { return schedule->launch(stream); };
}

}  // namespace

Work work_for(const Graph& graph) { return launching(std::make_shared<Schedule>(graph)); }

}  // namespace warpbook::detail::ptx

using namespace warpbook::detail;

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* handle, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
    return ptx::graph_call(graph, [&](const Graph& nodes) {
        const auto schedule = std::make_shared<ptx::Schedule>(nodes);
        if (!schedule->is_whole) {
            return fail(cudaErrorInvalidValue, "the graph's nodes wait for each other in a circle");
        }
        return give(handle,
                    ptx::schedules
                        .emplace(reinterpret_cast<cudaGraphExec_t>(++ptx::schedules_made), schedule)
                        .first->first);
    });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* handle, cudaGraph_t graph,
                                          unsigned long long flags) {
    return cudaGraphInstantiate(handle, graph, flags);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t stream) {
    return ptx::schedule_call(handle, [&](const auto& schedule) {
        return is_capturing(stream) ? capture(stream, "a graph", ptx::launching(schedule))
                                    : schedule->launch(stream);
    });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t handle, cudaStream_t /*stream*/) {
    return ptx::schedule_call(handle, [](const auto&) { return cudaSuccess; });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t handle) {
    return ptx::schedule_call(handle, [&](const auto&) {
        ptx::schedules.erase(handle);
        return cudaSuccess;
    });
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t handle, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
    return ptx::schedule_call(handle, [&](const auto& schedule) {
        const auto step =
            std::ranges::find(schedule->steps, ptx::node_of(node), &ptx::Schedule::Step::node);
        if (step == schedule->steps.end()) {
            return fail(cudaErrorInvalidValue, "the node is not one of this graph's");
        }
        return give(&step->work, ptx::work_for(*launch));
    });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t handle, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* outcome) {
    return ptx::schedule_call(handle, [&](const auto& schedule) {
        return ptx::graph_call(graph, [&](const Graph& nodes) {
            const ptx::Schedule updated(nodes);
            const bool is_alike =
                std::ranges::equal(schedule->steps, updated.steps, {}, &ptx::Schedule::Step::after,
                                   &ptx::Schedule::Step::after);
            give(outcome,
                 cudaGraphExecUpdateResultInfo{is_alike ? cudaGraphExecUpdateSuccess
                                                        : cudaGraphExecUpdateErrorTopologyChanged,
                                               nullptr, nullptr});
            // Programs try this on purpose, and instantiate again if it fails.
            if (!is_alike) return raise_error(cudaErrorGraphExecUpdateFailure, nullptr);
            for (std::size_t i = 0; i < updated.steps.size(); ++i) {
                schedule->steps[i].work = updated.steps[i].work;
            }
            return cudaSuccess;
        });
    });
}
