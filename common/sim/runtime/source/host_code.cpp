#include "source/host_code.h"

#include <atomic>

#include "source/scheduler.h"
#include "warpbook/host_pointers.h"

namespace warpbook::detail {
namespace {

enum Maker : unsigned char { by_host = 1, by_device = 2 };

// Who has stored the table that `address` lies in. Several host threads may construct objects.
std::atomic<unsigned char>& makers_at(std::uintptr_t address) {
    static auto* const makers =
        new std::atomic<unsigned char>[image.read_only.size / sizeof(void*) + 1]();
    return makers[(address - image.read_only.begin) / sizeof(void*)];
}

}  // namespace

void note_vtable(std::uintptr_t table) {
    const Maker maker = running != nullptr ? by_device : by_host;
    if (!image.read_only.contains(table) || (makers_at(table) & maker) != 0) return;
    const Range whole = symbol_at(table - 1);  // a table begins with its class's description
    for (std::uintptr_t at = whole.begin; at < whole.end(); at += sizeof(void*)) {
        makers_at(at) |= maker;
    }
}

void check_vtable(std::uintptr_t address, Frame caller) {
    if (!image.read_only.contains(address) || makers_at(address) != by_host) return;
    on_host_code_call(*running->thread, HostCode::vtable, site_of(caller));
    abandon_launch();
}

void check_host_entry() {
    if (running == nullptr) return;
    on_host_code_call(*running->thread, HostCode::pointer, site_of(WARPBOOK_CALLER));
    abandon_launch();
}

}  // namespace warpbook::detail
