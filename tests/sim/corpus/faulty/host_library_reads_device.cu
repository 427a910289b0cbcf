#include "../corpus.h"

int main() {
    const char* text = zeros<char>(8);
    puts(text);  // PLANTED BUG: wrong-address-space "library function"
}
