// Races between the host, copies and kernels that no stream, event or wait has put in order.
#pragma once

#include "machine/buffer.h"
#include "machine/streams.h"

namespace warpbook::detail {

// A copy that may still be running and that conflicts with this access, or null.
const Transfer* rival_transfer(const Buffer& buffer, Range bytes, Access kind,
                               const Precedence& precedence);

// Checks an access by the host (`call` is null) or by a copy against everything unfinished.
void check_stream_races(const Buffer& buffer, Range bytes, Access kind,
                        const Precedence& precedence, const char* call);

void remember_transfer(Buffer& buffer, Transfer transfer);

}  // namespace warpbook::detail
