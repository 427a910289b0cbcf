#include <thrust/execution_policy.h>
#include <thrust/fill.h>

#include "../corpus.h"

int main() {  // NOLINT(bugprone-exception-escape): that would fail the test
    int* values = fresh<int>(1000);
    thrust::fill_n(thrust::device, values, 1001, 7);  // PLANTED BUG: out-of-bounds
}
