// `convert TYPE ARGUMENT...` is lab 09's tool without a device: it reads, reports and writes.
#include <csignal>
#include <locale>

#include "../../../chapter08/09_arguments.cuh"
#include "lab/files.cuh"

template <class T>
void convert(const Arguments& arguments) {
    lab::HostTensor<T> table;
    if constexpr (std::is_integral_v<T>) {
        table = lab::read_npy<T>(arguments.file);
    } else {
        table = lab::read_file<T>(arguments.file, arguments.csv);
    }
    for (const std::string& line : table.summary) std::printf("%s\n", line.c_str());
    for (const std::string& name : table.names) std::printf("name: %s\n", name.c_str());
    lab::write_file(arguments.out, table);
}

int main(int argc, char** argv) try {
    if (std::getenv("NEEDS_COMMA_LOCALE") != nullptr) {
        std::locale::global(std::locale(""));
        if (*std::localeconv()->decimal_point != ',') throw std::runtime_error("no such locale");
    }
    if (std::getenv("SURVIVES_SIZE_LIMIT") != nullptr) std::signal(SIGXFSZ, SIG_IGN);
    const std::string type = argv[1];
    const Arguments arguments(argc - 1, argv + 1);
    (type == "float32"   ? convert<float>
     : type == "float64" ? convert<double>
                         : convert<std::int64_t>)(arguments);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
