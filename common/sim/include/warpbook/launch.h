// What the translator turns kernels and <<<launches>>> into.
#pragma once

#include <type_traits>

#include "arguments.h"
#include "runtime.h"

// Each kernel declares a local type of this name, which identifies it. Other code finds this one.
struct warpbook_kernel;

#pragma GCC visibility push(default)
namespace warpbook::detail {

template <class Kernel>
inline KernelInfo kernel_info;

// One thread's call of the kernel, arguments included.
struct KernelCall {
    template <class Call>
    explicit KernelCall(const Call& call)
        : invoke([](const void* erased)
                     WARPBOOK_UNCHECKED { (*static_cast<const Call*>(erased))(); }),
          call(&call) {}

    void (*invoke)(const void* call);
    const void* call;
};

// Every kernel opens with `if (!begin_thread()) return describe_kernel(...)`. So calling a kernel
// outside a launch runs none of it, and is how the runtime learns its name and limits.
bool begin_thread();
void describe_kernel(KernelInfo& info, const char* name, unsigned max_threads = 1024,
                     unsigned min_blocks = 0);
KernelInfo* identify_kernel(KernelCall call);

// Marks a kernel's closing brace, to tell a thread that skipped a barrier from one that returned.
void reach_kernel_end();

void launch(const LaunchConfig& config, KernelCall call, const void* const* pointer_arguments,
            size_t argument_count);

// How many pointers an argument may hold. Any aligned word of a struct might be one.
template <class T>
constexpr size_t pointers_in =
    std::is_class_v<T> && alignof(T) >= sizeof(void*) ? sizeof(T) / sizeof(void*) : 1;

template <class T>
WARPBOOK_UNCHECKED void collect_pointers(const void**& next, const T& argument) {
    using Decayed = std::decay_t<T>;
    if constexpr (std::is_pointer_v<Decayed> && std::is_object_v<std::remove_pointer_t<Decayed>>) {
        *next++ = (const void*)argument;
    } else if constexpr (std::is_class_v<T> && alignof(T) >= sizeof(void*)) {
        __builtin_memcpy((void*)next, (const void*)__builtin_addressof(argument), sizeof(T));
        next += pointers_in<T>;
    }
}

template <class Kernel, class... Arguments>
void launch_with(const LaunchConfig& config, const Kernel& kernel, Arguments&... arguments) {
    const void* pointers[(pointers_in<std::decay_t<Arguments>> + ... + 1)];
    const void** end = pointers;
    (collect_pointers(end, arguments), ...);
    launch(config, KernelCall([&]() WARPBOOK_UNCHECKED { kernel(arguments...); }), pointers,
           end - pointers);
}

// An ordinary call would run the destructor of each of `Passed` once a thread.
template <class... Passed>
void refuse_destructors() {
    if constexpr (!(std::is_trivially_destructible_v<Passed> && ...)) {
        unsupported(
            "an argument with a destructor in this launch: spell out the kernel's template "
            "and default arguments, or pass a plain pointer");
    }
}

struct AsPointer {
    template <class... Parameters>
    auto operator()(void (*kernel)(Parameters...)) const {
        return kernel;
    }
};

template <class... Parameters>
struct AsPointerTaking {
    auto operator()(void (*kernel)(Parameters...)) const { return kernel; }
};

// Launches a kernel that only a call can choose: an overload, or a template left to deduction.
template <class Visit, class ByName>
struct DeducingLauncher {
    template <class... Arguments>
    void operator()(Arguments&&... arguments) const {
        using Exactly = AsPointerTaking<std::decay_t<Arguments>...>;
        using NeedsAndHasPointer =
            std::conjunction<std::disjunction<HasCopyCode<std::decay_t<Arguments>>...>,
                             std::is_invocable<Visit, Exactly>>;
        if constexpr (NeedsAndHasPointer::value) {
            launch_with(config, taking_bytes(visit(Exactly())), arguments...);
        } else {
            refuse_destructors<std::decay_t<Arguments>...>();
            launch_with(config, by_name, arguments...);
        }
    }

    LaunchConfig config;
    ByName by_name;
    Visit visit;
};

template <class Visit, class ByName, class Pointer = std::invoke_result_t<Visit, AsPointer>>
struct TypedLauncher;

// Launches one known function, so that 0, {1, 2} and conversions mean what they do in any call.
template <class Visit, class ByName, class... Parameters>
struct TypedLauncher<Visit, ByName, void (*)(Parameters...)> {
    void operator()(Parameters... arguments) const {
        launch_with(config, taking_bytes(visit(AsPointer())), arguments...);
    }

    // Default arguments and parameter packs need the name. So does a good error about the count.
    template <class... Arguments,
              class = std::enable_if_t<sizeof...(Arguments) != sizeof...(Parameters)>>
    void operator()(Arguments&&... arguments) const {
        refuse_destructors<Parameters...>();
        launch_with(config, by_name, arguments...);
    }

    LaunchConfig config;
    ByName by_name;
    Visit visit;
};

// `kernel<<<config>>>` becomes a call of this. `visit(f)` is f(kernel), and `by_name` calls it.
template <class Visit, class ByName>
auto launcher(Visit visit, ByName by_name, const LaunchConfig& config) {
    if constexpr (std::is_invocable_v<Visit, AsPointer>) {
        return TypedLauncher<Visit, ByName>{config, by_name, visit};
    } else {
        return DeducingLauncher<Visit, ByName>{config, by_name, visit};
    }
}

}  // namespace warpbook::detail
#pragma GCC visibility pop
