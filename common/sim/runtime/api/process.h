// The start and the end of a simulated program, including an end by a signal.
#pragma once

namespace warpbook::detail {

// An engine calls this before the program uses the runtime. Further calls do nothing.
void start_process();

}  // namespace warpbook::detail
