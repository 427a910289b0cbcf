#include "../corpus.h"

int main() {
    cudaMemset(fresh<int>(8), 0, 36);  // PLANTED BUG: bad-copy "overrun"
}
