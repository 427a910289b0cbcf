#include "checks/own_variables.h"

#include "machine/describe.h"

namespace warpbook::detail {
namespace {

void describe_variable(Record& record, const OwnVariable& variable) {
    record.open("variable")
        .text("name", variable.name)
        .number("size", static_cast<std::int64_t>(variable.bytes.size))
        .number("element_bytes", static_cast<std::int64_t>(variable.element_bytes))
        .number("is_record", variable.is_record)
        .number("is_parameter", variable.is_parameter)
        .stack("stack", {variable.declared_at})
        .close();
}

void report_own_access(const char* cause, const Thread& thread, const OwnVariable& array,
                       const MemoryAccess& access) {
    report_in(*thread.block, cause, access.place.site, [&](Record& record) {
        describe_at(record, thread);
        const Range within{access.bytes.begin - array.bytes.begin, access.bytes.size};
        describe_access(record, nullptr, within, access.kind);
        describe_variable(record, array);
    });
}

}  // namespace

void report_unset_use(const Thread& user, const UnsetRead& read, Site site) {
    report_in(*user.block, "variable-never-set", read.site, [&](Record& record) {
        if (read.reader == &user && read.site == site) {
            describe_at(record, user);
        } else {
            describe_thread(record, "at", *read.reader, read.site);
            describe_thread(record, "other", user, site);
        }
        describe_variable(record.number("offset", static_cast<std::int64_t>(read.offset)),
                          read.variable);
    });
}

void report_bad_index(const Thread& thread, const BadIndex& index, Site site) {
    report_in(*thread.block, "own-index", site, [&](Record& record) {
        record.text("array", index.array).number("index", index.index);
        describe_at(record.number("length", static_cast<std::int64_t>(index.length)), thread);
    });
}

void report_own_overrun(const Thread& thread, const OwnVariable& array,
                        const MemoryAccess& access) {
    report_own_access("own-overrun", thread, array, access);
}

// nvcc's optimiser aligns an array for the accesses that it sees, but CUDA does not promise that.
bool check_own_alignment(const Thread& thread, const OwnVariable& array,
                         const MemoryAccess& access) {
    if ((access.bytes.begin - array.bytes.begin) % access.bytes.size != 0) {
        report_own_access("own-misaligned", thread, array, access);
        thread.block->launch->failure = cudaErrorMisalignedAddress;
        return false;
    }
    if (array.alignment < access.bytes.size) {
        report_own_access("alignment-undeclared", thread, array, access);
    }
    return true;
}

bool report_deep_recursion(const Thread& thread, bool may_become_loop, Site site) {
    const char* cause = may_become_loop ? "deep-tail-recursion" : "deep-recursion";
    report_in(*thread.block, cause, site, [&](Record& record) {
        describe_thread(record, "at", thread, site);
        record.number("limit", static_cast<std::int64_t>(limits::stack_limit));
        record.number("depth", static_cast<std::int64_t>(limits::deepest_recursion()));
    });
    if (!may_become_loop) thread.block->launch->failure = cudaErrorIllegalAddress;
    return may_become_loop;
}

}  // namespace warpbook::detail
