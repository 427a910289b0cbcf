#include "source/frames.h"

#include <cstdlib>

namespace warpbook::detail {

void prepare_sites() {
    if (sites_by_address != nullptr) return;
    sites_by_address = static_cast<Site*>(std::calloc(image.code.size / 4 + 1, sizeof(Site)));
}

Site find_site(Frame caller) {
    for (; image.code.contains(caller.return_address); caller = *caller.parent) {
        Site& site = sites_by_address[(caller.return_address - image.code.begin) / 4];
        const std::uintptr_t call = caller.return_address - 1;
        if (site == 0) site = is_library_code(call) ? library_site : add_site(call);
        if (site != library_site) return site;
    }
    return 0;
}

}  // namespace warpbook::detail
