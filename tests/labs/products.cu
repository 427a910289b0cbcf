// Each line of the file `argv[1]` asks for a product: `STEM KIND TRANSPOSE_A TRANSPOSE_B`. KIND is
// a precision, or a step of the ladder. STEMa.npy and STEMb.npy give STEMc.npy.
#include <fstream>
#include <iostream>

#include "../../chapter08/14_matmul/ladder.cuh"
#include "../../chapter08/14_matmul/reference.cuh"
#include "lab/npy/files.cuh"

template <class T>
lab::Tensor<T> operand(const std::string& path) {
    const auto file = lab::read_npy<float>(path);
    return lab::Tensor<T>::from_host({file.values.begin(), file.values.end()}, file.shape);
}

template <class Precision>
void multiply(const std::string& stem, Transpose transpose) {
    using T = typename Precision::Stored;
    const auto c =
        matmul<Precision>(operand<T>(stem + "a.npy"), operand<T>(stem + "b.npy"), transpose);
    const auto values = c.to_host();
    lab::write_npy(stem + "c.npy",
                   lab::HostTensor<double>{c.shape(), {values.begin(), values.end()}});
}

void climb(const std::string& stem, const Step& step) {
    const auto a = operand<half>(stem + "a.npy"), b = operand<half>(stem + "b.npy");
    const lab::Shape shape{a.shape()[0], b.shape()[0]};
    const auto c = result_of<float>(lab::element_count(shape),
                                    [&](float* out) { PaddedProduct(a, b).run(step, out); });
    lab::write_npy(stem + "c.npy", lab::HostTensor<float>{shape, c});
}

int main(int /*argc*/, char** argv) {
    std::ifstream asks(argv[1]);
    std::string stem, kind;
    for (Transpose transpose; asks >> stem >> kind >> transpose.a >> transpose.b;) {
        try {
            kind == "FP16"   ? multiply<lab::Fp16>(stem, transpose)
            : kind == "BF16" ? multiply<lab::Bf16>(stem, transpose)
            : kind == "TF32" ? multiply<lab::Tf32>(stem, transpose)
            : kind == "INT8" ? multiply<lab::Int8>(stem, transpose)
                             : climb(stem, ladder[std::stoi(kind)]);
            std::cout << "ok\n";
        } catch (const std::exception& error) {
            std::cout << error.what() << "\n";
        }
    }
}
