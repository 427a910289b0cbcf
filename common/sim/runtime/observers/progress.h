// How far the program has got: a line on the terminal during a long run, and the facts that tell a
// slow program from a stuck one when time is up.
#pragma once

#include "machine/launch.h"
#include "report/record.h"

namespace warpbook::detail {

void note_launch_begun(const Launch& launch);
void note_block_done(const Launch& launch);

// Redraws the line, if that is due.
void show_progress(const Launch& launch);

// The line is up only during a launch, when the program itself prints nothing.
void hide_progress();

// Allocates nothing.
void describe_progress(Record& record);

}  // namespace warpbook::detail
