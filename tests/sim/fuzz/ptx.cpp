// A libFuzzer harness: `make fuzz ARGS=ptx`. Any text must give a module or a BadPtx, and each
// function's flow must place no passage twice.
#include <cstdlib>
#include <set>

// NOLINTBEGIN(bugprone-suspicious-include): one unit needs no build system
#include "ptx/decode/flow.cpp"
#include "ptx/syntax/parser.cpp"
#include "ptx/syntax/tokens.cpp"
// NOLINTEND(bugprone-suspicious-include)

using namespace warpbook::detail::ptx;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        Module module;
        parse({reinterpret_cast<const char*>(data), size}, module);
        for (const auto& [name, function] : module.functions) {
            if (!function.has_body) continue;
            std::set<unsigned> placed;
            for (const Flow::Stage stage : Flow(function).order) {
                if (placed.insert(stage.passage).second == stage.is_loops_end) std::abort();
            }
        }
    } catch (const BadPtx& error) {
        if (*error.what() == '\0') std::abort();
    }
    return 0;
}
