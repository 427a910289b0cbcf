// printf inside kernels. As on a GPU, the text appears when the host next waits for the device,
// and the lanes of a warp print one statement together, in lane order.
#pragma once

#include <string>

#include "machine/block.h"

namespace warpbook::detail {

// `text` is what the format gave. Returns what CUDA's printf does.
int device_print(const Thread& thread, Site site, const char* format, std::string text);

// Puts the text of a block that has just ended in order.
void collect_block_output(Block& block);

void flush_device_output();

// A program that ends without waiting loses the text, here too, but is told so.
void report_lost_output();

}  // namespace warpbook::detail
