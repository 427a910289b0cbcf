// -fsanitize=thread also reroutes std::atomic, shared_ptr and static initialisation. These do the
// operation, and tell of it only if the host does it to memory that kernels can reach.
#include <cstdint>

#include "events.h"
#include "hook.h"

namespace warpbook::detail {
namespace {

template <class Word>
Word* told(Word* word, Access kind) {
    const Range bytes = bytes_at(word, sizeof *word);
    if (host_access_matters(bytes.begin) && calling_thread() == nullptr) {
        on_host_access(bytes, kind);
    }
    return word;
}

template <class Word>
Word* loaded(Word* word) {
    return told(word, Access::volatile_read);
}

template <class Word>
Word* stored(Word* word) {
    return told(word, Access::atomic);
}

template <class Word>
Word* compared(Word* word) {
    return told(loaded(word), Access::compare_and_swap);
}

}  // namespace

#define WARPBOOK_FETCH(bits, operation)                                              \
    WARPBOOK_HOOK Word##bits __tsan_atomic##bits##_fetch_##operation(Word##bits* p,  \
                                                                     Word##bits v) { \
        return __atomic_fetch_##operation(stored(loaded(p)), v, __ATOMIC_SEQ_CST);   \
    }

#define WARPBOOK_COMPARE_EXCHANGE(bits, strength)                                             \
    WARPBOOK_HOOK bool __tsan_atomic##bits##_compare_exchange_##strength(                     \
        Word##bits* p, Word##bits* expected, Word##bits v) {                                  \
        return __atomic_compare_exchange_n(compared(p), expected, v, false, __ATOMIC_SEQ_CST, \
                                           __ATOMIC_SEQ_CST);                                 \
    }

#define WARPBOOK_HOST_ATOMICS(bits)                                                        \
    using Word##bits = std::uint##bits##_t;                                                \
    WARPBOOK_HOOK Word##bits __tsan_atomic##bits##_load(const Word##bits* p) {             \
        return __atomic_load_n(loaded(p), __ATOMIC_SEQ_CST);                               \
    }                                                                                      \
    WARPBOOK_HOOK void __tsan_atomic##bits##_store(Word##bits* p, Word##bits v) {          \
        __atomic_store_n(stored(p), v, __ATOMIC_SEQ_CST);                                  \
    }                                                                                      \
    WARPBOOK_HOOK Word##bits __tsan_atomic##bits##_exchange(Word##bits* p, Word##bits v) { \
        return __atomic_exchange_n(stored(p), v, __ATOMIC_SEQ_CST);                        \
    }                                                                                      \
    WARPBOOK_HOOK Word##bits __tsan_atomic##bits##_compare_exchange_val(                   \
        Word##bits* p, Word##bits expected, Word##bits v) {                                \
        return __sync_val_compare_and_swap(compared(p), expected, v);                      \
    }                                                                                      \
    WARPBOOK_COMPARE_EXCHANGE(bits, weak)                                                  \
    WARPBOOK_COMPARE_EXCHANGE(bits, strong)                                                \
    WARPBOOK_FETCH(bits, add)                                                              \
    WARPBOOK_FETCH(bits, sub)                                                              \
    WARPBOOK_FETCH(bits, and)                                                              \
    WARPBOOK_FETCH(bits, nand)                                                             \
    WARPBOOK_FETCH(bits, or)                                                               \
    WARPBOOK_FETCH(bits, xor)

WARPBOOK_HOST_ATOMICS(8)
WARPBOOK_HOST_ATOMICS(16)
WARPBOOK_HOST_ATOMICS(32)
WARPBOOK_HOST_ATOMICS(64)

WARPBOOK_HOOK void __tsan_atomic_thread_fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
WARPBOOK_HOOK void __tsan_atomic_signal_fence() {}

}  // namespace warpbook::detail
