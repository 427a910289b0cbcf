#include "checks/host_habits.h"

#include <cstring>
#include <string>

#include "machine/describe.h"

namespace warpbook::detail {

void report_host_code_call(const Thread& thread, HostCode through, Site site) {
    const char* cause = through == HostCode::vtable ? "host-vtable" : "host-function-pointer";
    report_in(*thread.block, cause, site, [&](Record& record) { describe_at(record, thread); });
    thread.block->launch->failure = cudaErrorIllegalAddress;
}

void report_wide_shift(const Thread& thread, std::int64_t count, unsigned width, Site site) {
    report_in(*thread.block, "wide-shift", site, [&](Record& record) {
        describe_at(record.number("shift", count).number("width", width), thread);
    });
}

void report_cast_overflow(const Thread& thread, const char* type, Site site) {
    report_in(*thread.block, "cast-overflow", site,
              [&](Record& record) { describe_at(record.text("type", type), thread); });
}

// CUDA's printf knows the sizes h, l and ll.
void check_printf_sizes(const Thread& thread, const char* format, Site site) {
    for (const char* start = format; (start = std::strchr(start, '%')) != nullptr;) {
        const char* size = start + 1 + std::strspn(start + 1, "-+ #0123456789.*");
        if (*size == '\0') return;
        if (std::strchr("zjt", *size) != nullptr) {
            const std::string conversion(start, size + 1 + (size[1] != '\0'));
            report_in(*thread.block, "printf-size", site, [&](Record& record) {
                describe_at(record.text("conversion", conversion.c_str()), thread);
            });
        }
        start = size + 1;
    }
}

}  // namespace warpbook::detail
