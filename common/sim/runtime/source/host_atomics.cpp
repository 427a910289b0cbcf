// -fsanitize=thread also reroutes std::atomic, shared_ptr and static initialisation. Those are the
// host's own business, so these just do the operation.
#include <cstdint>

#include "hook.h"

#define WARPBOOK_FETCH(bits, operation)                                              \
    WARPBOOK_HOOK Word##bits __tsan_atomic##bits##_fetch_##operation(Word##bits* p,  \
                                                                     Word##bits v) { \
        return __atomic_fetch_##operation(p, v, __ATOMIC_SEQ_CST);                   \
    }

#define WARPBOOK_COMPARE_EXCHANGE(bits, strength)                                   \
    WARPBOOK_HOOK bool __tsan_atomic##bits##_compare_exchange_##strength(           \
        Word##bits* p, Word##bits* expected, Word##bits v) {                        \
        return __atomic_compare_exchange_n(p, expected, v, false, __ATOMIC_SEQ_CST, \
                                           __ATOMIC_SEQ_CST);                       \
    }

#define WARPBOOK_HOST_ATOMICS(bits)                                                        \
    using Word##bits = std::uint##bits##_t;                                                \
    WARPBOOK_HOOK Word##bits __tsan_atomic##bits##_load(const Word##bits* p) {             \
        return __atomic_load_n(p, __ATOMIC_SEQ_CST);                                       \
    }                                                                                      \
    WARPBOOK_HOOK void __tsan_atomic##bits##_store(Word##bits* p, Word##bits v) {          \
        __atomic_store_n(p, v, __ATOMIC_SEQ_CST);                                          \
    }                                                                                      \
    WARPBOOK_HOOK Word##bits __tsan_atomic##bits##_exchange(Word##bits* p, Word##bits v) { \
        return __atomic_exchange_n(p, v, __ATOMIC_SEQ_CST);                                \
    }                                                                                      \
    WARPBOOK_HOOK Word##bits __tsan_atomic##bits##_compare_exchange_val(                   \
        Word##bits* p, Word##bits expected, Word##bits v) {                                \
        return __sync_val_compare_and_swap(p, expected, v);                                \
    }                                                                                      \
    WARPBOOK_COMPARE_EXCHANGE(bits, weak)                                                  \
    WARPBOOK_COMPARE_EXCHANGE(bits, strong)                                                \
    WARPBOOK_FETCH(bits, add)                                                              \
    WARPBOOK_FETCH(bits, sub)                                                              \
    WARPBOOK_FETCH(bits, and)                                                              \
    WARPBOOK_FETCH(bits, or)                                                               \
    WARPBOOK_FETCH(bits, xor)

WARPBOOK_HOST_ATOMICS(8)
WARPBOOK_HOST_ATOMICS(16)
WARPBOOK_HOST_ATOMICS(32)
WARPBOOK_HOST_ATOMICS(64)

WARPBOOK_HOOK void __tsan_atomic_thread_fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
WARPBOOK_HOOK void __tsan_atomic_signal_fence() {}
