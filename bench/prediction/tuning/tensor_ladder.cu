// The ladder of lab 14.
#include "../../../chapter08/14_matmul/ladder.cuh"
#include "../cases.cuh"

void try_cases() {
    auto* out = room_for<float>(16 * million);
    const half *a = random_values<half>(16 * million), *b = random_values<half>(16 * million);
    for (const int n : {1024, 4096}) {
        for (const Step& step : ladder) {
            const dim3 grid(n / step.side, n / step.side);
            try_case("tensor matmul", step.name, n,
                     [&] { step.kernel<<<grid, step.threads>>>(out, a, b, n, n); });
        }
    }
}
