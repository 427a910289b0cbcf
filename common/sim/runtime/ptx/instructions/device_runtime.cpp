// The runtime API that a kernel may call: above all, launches. A child runs once its parent has
// ended, which is one of the orders that CUDA allows.
#include "machine/device_heap.h"
#include "ptx/decode/definitions.h"
#include "ptx/decode/kernel.h"
#include "ptx/decode/symbols.h"
#include "ptx/run/checked.h"

namespace warpbook::detail::ptx {
namespace {

// One thread's call.
struct DeviceCall {
    template <class T>
    T argument(std::size_t number, unsigned word = 0) const {
        if (number >= call.arguments.size() ||
            call.arguments[number].size < sizeof(Word) * word + sizeof(T)) {
            stop_at(warp, op, "a call of the device runtime with other arguments than CUDA's");
        }
        return read<T>(warp.at(call.arguments[number].slot() + word), lane);
    }

    dim3 shape(std::size_t number) const {
        return {argument<Word>(number, 0), argument<Word>(number, 1), argument<Word>(number, 2)};
    }

    // Stores a result where the first argument points.
    Wide give(Wide value, unsigned size) const {
        std::array<Lanes, 2> data{};
        static constexpr Lanes zero{};
        write(data.data(), lane, value);
        access(warp, op, plain_reach(Access::write, size), {&zero, &zero, argument<Wide>(0)},
               1U << lane, data.data());
        return cudaSuccess;
    }

    Grid& grid() const { return *warp.block->grid; }

    WarpRun& warp;
    const Op& op;
    const Call& call;
    unsigned lane;
};

template <auto Body>
void device_call(Decoder& d, const Call& call) {
    d.emit([call, result = d.scratch(2)](WarpRun& warp, const Op& op) {
        for_each_thread(warp, op, [&](const Thread&, unsigned lane) {
            write<Wide>(warp.at(result), lane, Body(DeviceCall{warp, op, call, lane}));
        });
        for (unsigned word = 0; word < std::min(words_for(call.returned.size), 2U); ++word) {
            warp.set(call.returned.slot() + word, *warp.at(result + word));
        }
    });
}

Wide prepare_launch(const DeviceCall& call) {
    const Function* function = function_at(call.argument<Wide>(0));
    if (function == nullptr || !function->is_kernel) {
        stop_at(call.warp, call.op, "a kernel's launch of something that is no kernel");
    }
    Kernel& kernel = kernel_for(*function);
    Buffer* parameters =
        allocate(Space::global, Buffer::Origin::device_heap, kernel.parameter_bytes + 1);
    if (parameters == nullptr) return 0;
    const Request request{&kernel, {call.shape(1), call.shape(2), call.argument<Word>(3)}};
    return call.grid().prepared.emplace(parameters->bytes.begin, request).first->first;
}

Wide launch_child(const DeviceCall& call) {
    constexpr Wide tail_stream = 3;
    auto prepared = call.grid().prepared.extract(call.argument<Wide>(0));
    if (prepared.empty()) return call.warp.last_error[call.lane] = cudaErrorInvalidValue;
    Request& request = prepared.mapped();
    const auto* parameters = reinterpret_cast<const char*>(prepared.key());
    request.parameters.assign(parameters, parameters + request.kernel->parameter_bytes);
    release(*arena.owner(parameters));
    const Wide threads = volume(request.config.block);
    if (volume(request.config.grid) == 0 || threads == 0 || threads > limits::block_threads) {
        return call.warp.last_error[call.lane] = cudaErrorInvalidConfiguration;
    }
    (call.argument<Wide>(1) == tail_stream ? call.grid().tail_children : call.grid().children)
        .push_back(std::move(request));
    return cudaSuccess;
}

// The children run in the order of their launch, which satisfies any stream or event.
Wide need_nothing(const DeviceCall& /*call*/) { return cudaSuccess; }
Wide make_handle(const DeviceCall& call) { return call.give(16, 8); }

Wide allocate_on_heap(const DeviceCall& call) {
    void* memory = device_malloc(call.argument<Wide>(1));
    call.give(reinterpret_cast<Wide>(memory), 8);
    return memory != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
}

Wide describe_error(const DeviceCall& call) {
    static auto& texts = *new std::map<cudaError_t, Wide>;
    const auto error = static_cast<cudaError_t>(call.argument<Word>(0));
    const char* text = cudaGetErrorString(error);
    Wide& copy = texts[error];
    if (copy == 0) {
        copy = reinterpret_cast<Wide>(
            create_variable(Space::global, "", std::strlen(text) + 1, {}, text));
    }
    return copy;
}

const Builtins device_runtime({
    {"__cudaCDP2GetParameterBufferV2", device_call<prepare_launch>},
    {"__cudaCDP2LaunchDeviceV2", device_call<launch_child>},
    {"__cudaCDP2GetLastError",
     device_call<[](const DeviceCall& c) { return std::exchange(c.warp.last_error[c.lane], 0); }>},
    {"__cudaCDP2PeekAtLastError",
     device_call<[](const DeviceCall& c) { return c.warp.last_error[c.lane]; }>},
    {"__cudaCDP2GetErrorString", device_call<describe_error>},
    {"__cudaCDP2GetDevice", device_call<[](const DeviceCall& c) { return c.give(0, 4); }>},
    {"__cudaCDP2GetDeviceCount", device_call<[](const DeviceCall& c) { return c.give(1, 4); }>},
    {"__cudaCDP2Malloc", device_call<allocate_on_heap>},
    {"__cudaCDP2StreamCreateWithFlags", device_call<make_handle>},
    {"__cudaCDP2EventCreateWithFlags", device_call<make_handle>},
    {"__cudaCDP2StreamDestroy", device_call<need_nothing>},
    {"__cudaCDP2EventDestroy", device_call<need_nothing>},
    {"__cudaCDP2EventRecord", device_call<need_nothing>},
    {"__cudaCDP2StreamWaitEvent", device_call<need_nothing>},
});

}  // namespace
}  // namespace warpbook::detail::ptx
