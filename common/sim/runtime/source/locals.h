// Watches the variables that the translator declares to us, on one thread's stack.
//
// A variable with no value is filled with a pattern, and its bytes are marked. It is still unset
// while both remain: a write that no hook sees, such as sincosf's, destroys the pattern.
//
// To use an unset value is a fault at once, except near shuffles, where all lanes compute and only
// some results count. There the thread carries the read along: into the next variable that it
// writes, or through a shuffle to another lane. It is a fault once it reaches device memory.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "machine/own_variable.h"
#include "machine/zeroed_array.h"
#include "source/frames.h"
#include "source/strands.h"
#include "warpbook/locals.h"

namespace warpbook::detail {

// What an access moves. Only to read one number is to use it: a struct may be copied half filled.
enum class Moved : std::uint8_t { number, vector, bytes };

class Locals {
  public:
    // Those of the running thread, which has none until it first asks.
    static Locals& of_running_thread();

    void declare(const OwnVariable& variable, const LocalType& type, unsigned facts,
                 std::size_t fence, Frame caller);

    template <std::size_t Size>
    void see_number(std::uintptr_t address, Access kind, Frame caller) {
        if (!stack_.contains(address)) return;
        constexpr std::array<Mark, Size> none{};
        if (std::memcmp(marks_at(address), none.data(), Size) == 0) return;
        see({address, Size}, kind, Moved::number, caller);
    }
    WARPBOOK_RARE void see(Range bytes, Access kind, Moved moved, Frame caller);
    // False if the launch has failed.
    WARPBOOK_RARE bool see_alignment(Range bytes, Access kind, Frame caller);
    void see_device_write(Frame caller) {
        if (carried) report_carried(caller);
    }

    void send_carried() { sent = std::exchange(carried, std::nullopt); }

    void begin_copy() { is_copying_ = true; }
    void end_copy(std::uintptr_t target);

    // An unset read that the value now being computed depends on.
    std::optional<UnsetRead> carried;
    std::optional<UnsetRead> sent;  // with the thread's value, to the shuffle that it is in

  private:
    enum class Mark : std::uint8_t {
        none,
        unset,
        fence,
        set,      // and near shuffles, so that it may yet take a carried read
        derived,  // from its variable's `origin`
    };

    struct Watched {
        OwnVariable variable;
        LocalType type;
        unsigned facts;
        Range extent;  // with its fences
        const Frame* frame;
        std::uintptr_t frame_returns_to;
        UnsetRead origin;

        Mark when_set() const { return (facts & is_near_shuffles) != 0 ? Mark::set : Mark::none; }
    };

    Mark* marks_at(std::uintptr_t address) const { return &marks_[address - stack_.begin]; }
    void mark(Range bytes, Mark mark) { std::fill_n(marks_at(bytes.begin), bytes.size, mark); }
    bool has(Range bytes, Mark mark) const;
    bool is_unset(Range bytes) const;
    bool mark_copied_pattern(Range bytes);

    Watched* find(std::uintptr_t address, Frame caller);
    bool reads_unset_number(const Watched& watched, Range bytes, Moved moved) const;
    void see_read(const Watched& watched, Range bytes, Moved moved, Frame caller);
    void take_carried(Watched& watched, Range bytes);
    WARPBOOK_RARE void report_carried(Frame caller);

    Range stack_;
    ZeroedArray<Mark> marks_;  // one for each byte of the stack; a dead variable's linger
    std::vector<Watched> watched_;
    bool is_copying_ = false, copied_unset_ = false;
};

// Null in host code, and in most threads.
inline Locals* watched_locals() { return running != nullptr ? running->locals : nullptr; }

}  // namespace warpbook::detail
