#include "machine/sites.h"

#include <vector>

#include "report/stop.h"

namespace warpbook::detail {
namespace {

auto& site_addresses = *new std::vector<std::uint32_t>(1);

}  // namespace

Site add_site(std::uint32_t code_address) {
    if (site_addresses.size() == site_limit) {
        stop_unsupported("programs with more than 131,071 places that access device memory");
    }
    site_addresses.push_back(code_address);
    return site_addresses.size() - 1;
}

std::uint32_t address_of(Site site) { return site_addresses[site]; }

}  // namespace warpbook::detail
