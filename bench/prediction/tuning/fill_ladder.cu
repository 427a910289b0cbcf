// The ladder of lab 05.
#define main lab_main
#include "../../../chapter08/05_exact_and_fast_fills.cu"  // NOLINT(bugprone-suspicious-include)
#undef main

#include "../cases.cuh"

void try_cases() {
    constexpr int side = 16384;
    auto* out = room_for<float>(size_t{side} * side);
    for (const Step& step : ladder(side)) {
        try_case("eye", step.name, side, [&] { step.launch(out); });
    }
}
