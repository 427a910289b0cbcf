// Follows the garbage that a kernel reads from unwritten memory, to learn whether it ever matters.
//
// Registers are out of sight, so a thread that has read garbage is taken to put some into all that
// it writes or shuffles from then on. The read is harmless if all of that is overwritten or freed
// before it reaches the host, a printf or a fault.
#pragma once

#include "machine/access.h"
#include "machine/block.h"

namespace warpbook::detail {

// The functions that take a thread need calling only while this is true.
inline bool garbage_is_about = false;

void begin_garbage(const Thread& thread, Fault& unwritten_read);

// Comes after the bytes of a write are marked as written.
WARPBOOK_RARE void follow_garbage(const Thread& thread, Buffer& buffer, MemoryAccess access);

void pass_garbage(const Thread& from, const Thread& to);
void pool_garbage(Block& block, unsigned warp, unsigned lanes);

// Any garbage in this thread, or in these bytes, now shows.
void garbage_escapes(const Thread& thread);
void garbage_escapes(const Buffer& buffer, Range bytes);

// At a normal end of the program. What is still in memory then counts as its result.
void judge_garbage();

}  // namespace warpbook::detail
