#include "report/faults.h"

#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "report/launch_list.h"

namespace warpbook::detail {
namespace {

auto& faults = *new std::map<std::pair<std::uint64_t, std::string_view>, Fault>;

}  // namespace

Fault& count_fault(const char* cause, std::uint64_t place) {
    Fault& fault = faults[{place, cause}];
    if (fault.count++ == 0) fault.id = static_cast<int>(faults.size());
    return fault;
}

const Fault* find_fault(const char* cause, std::uint64_t place) {
    const auto found = faults.find({place, cause});
    return found != faults.end() ? &found->second : nullptr;
}

std::uint64_t place_of(const CallStack& calls) {
    std::uint64_t hash = 0;
    for (const std::uint32_t address : calls) hash = hash * 1000003 + address;
    return hash;
}

void warpbook_found_fault() { asm volatile(""); }  // keeps the calls from being optimised away

void note_allocating_call(const CallStack& calls) {
    static auto& known = *new std::set<std::uint64_t>;
    if (known.insert(place_of(calls)).second) Record("allocation").stack("stack", calls).write();
}

void note_error_returned(const Fault& fault, const CallStack& calls) {
    static auto& known = *new std::set<std::pair<int, std::uint64_t>>;
    if (!known.emplace(fault.id, place_of(calls)).second) return;
    Record("returned", Record::always).number("id", fault.id).stack("stack", calls).write();
}

void report_left_out_launches() {
    if (launch_list.is_full()) {
        Record("left-out", Record::always).number("launches", launch_list.left_out).write();
    }
}

void finish_report() {
    report_left_out_launches();
    for (const auto& [key, fault] : faults) {
        Record("tally", Record::always)
            .number("id", fault.id)
            .number("count", fault.count - fault.withdrawn)
            .number("ignored", fault.ignored)
            .number("harmless", fault.harmless)
            .write();
    }
}

}  // namespace warpbook::detail
