#include "checks/alignment.h"

#include "machine/arena.h"
#include "machine/describe.h"

namespace warpbook::detail {
namespace {

void report_alignment(const char* cause, const Thread& thread, const Buffer& buffer,
                      const MemoryAccess& access) {
    report_in(*thread.block, cause, access.place.site, [&](Record& record) {
        describe_at(record, thread);
        describe_access(record, &buffer, access);
    });
}

}  // namespace

bool check_shared_placement(const Thread& thread, const MemoryAccess& access) {
    const Buffer* buffer = arena.owner(access.bytes.begin);
    if (buffer == nullptr || (access.bytes.begin - buffer->bytes.begin) % access.bytes.size != 0) {
        return true;
    }
    report_alignment("shared-misplaced", thread, *buffer, access);
    thread.block->launch->failure = cudaErrorMisalignedAddress;
    return false;
}

void check_declared_alignment(const Thread& thread, const MemoryAccess& access) {
    const Buffer* buffer = arena.owner(access.bytes.begin);
    if (buffer != nullptr && buffer->alignment < access.bytes.size) {
        report_alignment("alignment-undeclared", thread, *buffer, access);
    }
}

}  // namespace warpbook::detail
