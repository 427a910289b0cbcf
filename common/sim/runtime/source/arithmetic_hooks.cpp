// The calls that -fsanitize=shift-exponent,float-cast-overflow put into the program. They cannot
// change the result, so they only see what the translator has not given a GPU's meaning.
#include "source/frames.h"
#include "source/strands.h"

namespace warpbook::detail {

// The layouts of the sanitizer's static data.
struct SanitizedType {
    unsigned bits() const { return 1U << (about >> 1); }
    bool is_signed() const { return (about & 1) != 0; }

    std::uint16_t kind, about;
    char name[1];  // as long as it needs to be
};
struct SanitizedOperation {
    const char* file;
    std::uint32_t line, column;
    const SanitizedType *first, *second;
};

WARPBOOK_HOOK void __ubsan_handle_shift_out_of_bounds(const SanitizedOperation* shift,
                                                      std::uintptr_t /*value*/,
                                                      std::uintptr_t count) {
    if (running == nullptr) return;
    const bool is_int = shift->second->is_signed() && shift->second->bits() == 32;
    on_wide_shift(*running->thread,
                  is_int ? static_cast<std::int32_t>(count) : static_cast<std::int64_t>(count),
                  std::max(shift->first->bits(), 32U), site_of(WARPBOOK_CALLER));
}

WARPBOOK_HOOK void __ubsan_handle_float_cast_overflow(const SanitizedOperation* cast) {
    if (running == nullptr) return;
    on_cast_overflow(*running->thread, cast->second->name, site_of(WARPBOOK_CALLER));
}

}  // namespace warpbook::detail
