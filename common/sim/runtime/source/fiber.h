// A stack to run GPU threads on, and switching between such stacks.
#pragma once

#include <setjmp.h>

#include "machine/range.h"

namespace warpbook::detail {

// makecontext sets a stack up, once. After that _setjmp and _longjmp do the switching, since
// swapcontext makes a system call each time and is thirty times slower.
class Fiber {
  public:
    Fiber() = default;  // stands for the stack that is already running
    explicit Fiber(void (*entry)());

    // Returns when some fiber switches back to this one.
    void switch_to(Fiber& next);

    // The one whose stack is in use.
    static const Fiber* current() { return current_; }

    Range stack() const { return stack_; }

    // The inaccessible pages that a stack overflow runs into.
    Range guard() const { return {stack_.begin - guard_bytes, guard_bytes}; }

  private:
    static constexpr std::size_t guard_bytes = std::size_t{128} * 1024;

    [[noreturn]] void start();

    static inline const Fiber* current_ = nullptr;

    jmp_buf context_{};
    Range stack_;
    void (*entry_)() = nullptr;  // until started
};

}  // namespace warpbook::detail
