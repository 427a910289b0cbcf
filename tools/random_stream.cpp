// Writes random words without end, for a test battery. docs/random.md has the commands.
//
// With no argument they are one generator's stream. With N they come in turn from N substreams.
#include <string>
#include <vector>

#include "lab/host_random.cuh"

int main(int argc, char** argv) try {
    constexpr int chunk = 256;
    const lab::Generator rng(1);
    const std::size_t streams = argc > 1 ? std::stoul(argv[1]) : 1;
    std::vector<std::uint32_t> words(chunk), interleaved(chunk * streams);
    for (std::uint64_t first = 0;; first += chunk) {
        for (std::size_t k = 0; k < streams; ++k) {
            lab::sample_on_host(argc > 1 ? rng.substream(k) : rng, words.data(), chunk,
                                lab::RandomBits<std::uint32_t>(), first);
            for (int i = 0; i < chunk; ++i) interleaved[i * streams + k] = words[i];
        }
        if (std::fwrite(interleaved.data(), 4, interleaved.size(), stdout) == 0) return 0;
    }
} catch (const std::exception&) {
    std::fprintf(stderr, "usage: random_stream [SUBSTREAMS]\n");
    return 2;
}
