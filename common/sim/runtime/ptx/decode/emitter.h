// Adds ops to a routine. Each op is a closure over all that was known when it was decoded.
#pragma once

#include <new>

#include "ptx/run/warp.h"

namespace warpbook::detail::ptx {

// For as long as the program runs, and next to the closures that run just before and after it.
void* lasting_memory(std::size_t bytes, std::size_t alignment);

template <class T>
const T& keep(T value) {
    return *new (lasting_memory(sizeof(T), alignof(T))) T(std::move(value));
}

// Four words, of which the last two are zero.
Slot constant(Wide value);

template <class F, class Result, class... Operands, class... Pointers>
void map_lanes(WarpRun& warp, Result (F::*)(Operands...) const, const F function, Slot to,
               Pointers... from) {
    std::array<Lanes, words_for(sizeof(Result))> result;
#pragma GCC unroll 1  // or GCC unrolls it before it can vectorise it
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        write<Result>(result.data(), lane, function(read<Operands>(from, lane)...));
    }
    for (unsigned word = 0; word < result.size(); ++word) warp.set(to + word, result[word]);
}

class Emitter {
  public:
    Emitter(Routine& routine, unsigned scratch_start)
        : routine_(routine), scratch_(scratch_start) {}

    // `body(warp, op)` may give the op to run next. A finding or a count may name this op.
    template <class Body>
    void emit(Body body) {
        emit_quiet(std::move(body));
        routine_.ops.back().site = site();
    }

    template <class Body>
    void emit_quiet(Body body) {
        const auto run = [](WarpRun& warp, const Op& op) -> const Op* {
            const Body& kept = *static_cast<const Body*>(op.closure);
            if constexpr (std::is_void_v<decltype(kept(warp, op))>) {
                kept(warp, op);
                return &op + 1;
            } else {
                return kept(warp, op);
            }
        };
        routine_.ops.push_back({run, &keep(std::move(body))});
    }

    // In each lane, `to = function(from...)`. The function's own types say how the words are read.
    // It is also called for lanes that are not running, and must not fail for any values.
    template <class F, class... Slots>
    void into(Slot to, F function, Slots... from) {
        emit_quiet([=](WarpRun& warp, const Op&) {
            map_lanes(warp, &F::operator(), function, to, warp.at(from)...);
        });
    }

    template <class F, class... Slots>
    Slot value(F function, Slots... from) {
        const Slot result = scratch(2);
        into(result, function, from...);
        return result;
    }

    // `finish(warp, op, values, present)` is as in Meeting.
    template <class Finish>
    void meet(WarpOp kind, Slot mask, Slot value, unsigned value_words, Finish finish) {
        struct Own final : Meeting {
            explicit Own(Finish body) : body(std::move(body)) {}
            void finish(WarpRun& warp, const Op& op, const Lanes* values,
                        unsigned present) const override {
                body(warp, op, values, present);
            }
            Finish body;
        } meeting(std::move(finish));
        meeting.kind = kind;
        meeting.mask = mask;
        meeting.value = value;
        meeting.value_words = value_words;
        emit([meeting](WarpRun& warp, const Op& op) { return warp.meet(op, meeting); });
    }

    void copy(Slot to, Slot from, unsigned words = 1);

    // Words that last until the statement is over.
    Slot scratch(unsigned words = 1);

  protected:
    ~Emitter() = default;
    virtual Site site() const = 0;

  private:
    Routine& routine_;
    unsigned scratch_;
};

}  // namespace warpbook::detail::ptx
