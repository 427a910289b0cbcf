#include "report/stop.h"

#include <unistd.h>
#include <cstdio>

#include "report/faults.h"

namespace warpbook::detail {

void stop_program() {
    last_words.write_unfinished();
    finish_report();
    std::fflush(stdout);
    _exit(1);
}

void stop_unsupported(const char* feature) {
    report("unsupported", 0,
           [&](Record& record) { last_words.describe_place(record.text("feature", feature)); });
    stop_program();
}

}  // namespace warpbook::detail
