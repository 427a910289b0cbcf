// Races between the host, copies and kernels that no stream, event or wait has put in order.
#pragma once

#include "machine/buffer.h"
#include "machine/streams.h"

namespace warpbook::detail {

// A copy that may still be running and that conflicts with this access; empty if none.
Stamp rival_transfer(const Buffer& buffer, Range bytes, Access kind, const Precedence& precedence);

// Each checks an access against everything unfinished.
void check_host_races(const Buffer& buffer, Range bytes, Access kind);
void check_call_races(const Buffer& buffer, Range bytes, Access kind, const Precedence& precedence,
                      const char* call);

void remember_transfer(Buffer& buffer, Range bytes, Access kind, const Issued& work);

}  // namespace warpbook::detail
