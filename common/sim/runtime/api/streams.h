// The runtime API's events, for the rest of that API.
#pragma once

namespace warpbook::detail {

void destroy_events();

}  // namespace warpbook::detail
