// Hands the PTX engine each module in a file, as a program built by nvcc would, and has it decode
// the kernel. Each gets a process of its own. It prints how that ended, and what it reported.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <fstream>
#include <string>

struct FatBinary {
    std::uint64_t unused : 48, header_bytes : 16, bytes;
    char text[1 << 16];
};

struct Wrapper {
    std::uint64_t unused;
    const FatBinary* binary;
};

// nvcc declares these names itself, with other types.
void* register_module(const Wrapper*) asm("__cudaRegisterFatBinary");
void register_kernel(void* module, const void* stub, const char* alias,
                     const char* name) asm("__cudaRegisterFunction");

void load(const std::string& ptx) {
    static FatBinary binary{0, offsetof(FatBinary, text)};
    binary.bytes = ptx.copy(binary.text, sizeof binary.text);
    const Wrapper wrapper{0, &binary};
    register_kernel(register_module(&wrapper), &binary, "", "kernel");
    cudaFuncAttributes attributes{};
    cudaFuncGetAttributes(&attributes, static_cast<const void*>(&binary));
}

int main(int /*argc*/, char** argv) {
    std::ifstream modules(argv[1]);
    for (std::string ptx; std::getline(modules, ptx, '\0');) {
        if (fork() == 0) {
            dup2(STDOUT_FILENO, STDERR_FILENO);
            alarm(10);
            load(ptx);
            _exit(0);
        }
        int status = 0;
        wait(&status);
        dprintf(STDOUT_FILENO, "status %d\n", WIFEXITED(status) ? WEXITSTATUS(status) : -status);
    }
}
