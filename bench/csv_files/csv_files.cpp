// `csv_files read|write THREADS FILE.csv FILE.npy` checks one against the other, and prints the
// median seconds. `csv_files once THREADS FILE.csv` only reads, for its time and memory to be
// measured.
#include "../host_clock.h"
#include "lab/files.cuh"

int main(int /*argc*/, char** argv) try {
    const std::string task = argv[1], path = argv[3];
    lab::CsvOptions options;
    options.threads = std::stoi(argv[2]);
    const auto read = [&] { return lab::read_csv<float>(path, options); };
    if (task == "once") return std::printf("%zu\n", read().values.size()) < 0;

    const auto expected = lab::read_npy<float>(argv[4]);
    const auto write = [&] { lab::write_csv(path, expected, options.threads); };
    if (task == "write") write();
    if (read().values != expected.values) throw std::runtime_error("wrong values");
    std::printf("%f\n", task == "write" ? median_host_seconds(write) : median_host_seconds(read));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
