// With arguments, labs 10 and 11 write paths to a file.
#pragma once

#include "../common/lab/command_line.cuh"
#include "../common/lab/files.cuh"
#include "../common/lab/processes.cuh"

constexpr const char* path_options =
    " --out FILE.npy|FILE.csv [--backend cuda|cpu]\n"
    "       [--paths 1] [--steps 256] [--horizon 1] [--seed 0]";

struct PathTool : lab::CommandLine {
    PathTool(int argc, char** argv, const std::string& usage) : CommandLine(argc, argv, usage) {
        if (wants_help) print_usage();
        if (!wants_help && words.size() != 1) refuse("name one process");
    }

    lab::TimeGrid grid() { return {take<std::int64_t>("--steps", 256), take("--horizon", 1.0)}; }

    template <class Process>
    void write(const Process& process) {
        const auto out = take<std::string>("--out", ""),
                   backend = take<std::string>("--backend", "cuda");
        const lab::Generator rng(take<std::uint64_t>("--seed", 0));
        const auto count = take<std::int64_t>("--paths", 1);
        refuse_other_options();
        if (out.empty()) refuse("there is no --out");
        if (backend != "cpu" && backend != "cuda") refuse("there is no backend '" + backend + "'");

        auto paths = backend == "cpu" ? process.sample(rng, count)
                                      : process.template on<lab::Cuda>().sample(rng, count);
        // CSV has two axes: there, each variable of a path, or each row of a sheet, is a row.
        if (paths.shape.size() == 3 && lab::is_csv_name(out)) {
            paths.shape = {paths.shape[0] * paths.shape[1], paths.shape[2]};
        }
        lab::write_file(out, paths);
        std::printf("Wrote %s, of shape %s\n", out.c_str(), lab::to_string(paths.shape).c_str());
    }
};
