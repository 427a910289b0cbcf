// Adds the simulator's objects to a report record.
#pragma once

#include "buffer.h"
#include "report.h"
#include "threads.h"

namespace warpbook::detail {

// "at": the call stack, and the running thread if this is kernel code.
void describe_here(Record& record);

// A thread of the running block, which is at `site`.
void describe_thread(Record& record, const char* key, const Thread& thread, Site site);

// "other": an earlier access by `operation`. The stamp matters for a kernel only.
void describe_rival(Record& record, const Operation& operation, Stamp stamp, Access kind);

// "access" and "buffer": the bytes touched, and whose they are. `buffer` may be null.
void describe_access(Record& record, const Buffer* buffer, Range bytes, Access kind);

void describe_buffer(Record& record, const char* key, const Buffer& buffer);

// "written": how much of the buffer has been written, which hints at why the rest was not.
void describe_written(Record& record, const Buffer& buffer);

// Reports a fault in host code, told apart from others by its call stack.
template <class Describe>
Fault& report_on_host(const char* cause, const Describe& describe) {
    return report(cause, place_of(capture_stack()), [&](Record& record) {
        describe_here(record);
        describe(record);
    });
}

}  // namespace warpbook::detail
