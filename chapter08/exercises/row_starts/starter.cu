__global__ void row_starts_kernel(int* is_start, const char* text, int size) {
    const int i = threadIdx.x;
    if (i >= size) return;
    int quotes = 0;
    for (int k = 0; k < i; ++k) quotes += text[k] == '"';
    const char before = i == 0 ? '\n' : text[i - 1];
    is_start[i] = quotes % 2 == 0 && (before == '\n' || (before == '\r' && text[i] != '\n'));
}
