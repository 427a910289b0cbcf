// Runs the factory calls in a file, a line each, for test_factories.py to compare with NumPy.
// A line is `TYPE FACTORY ARGUMENT...`; the answer is `SHAPE|VALUES`, or `error: MESSAGE`.
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>

#include "lab/compare.cuh"
#include "lab/factories.cuh"

using std::int64_t;
using Words = std::vector<std::string>;

lab::Number number(const std::string& word) {
    if (word.find_first_not_of("-0123456789") == std::string::npos) return std::stoll(word);
    return std::strtod(word.c_str(), nullptr);
}

lab::Shape shape_from(const Words& words, std::size_t first) {
    lab::Shape shape;
    for (std::size_t i = first; i < words.size(); ++i) shape.push_back(std::stoll(words[i]));
    return shape;
}

// arange_into on a stream, in the middle of a buffer of -1s.
template <class T>
lab::Tensor<T> window(int64_t offset, int64_t count) {
    auto buffer = lab::full<T>({offset + count + 8}, -1);
    cudaStream_t stream = nullptr;
    LAB_CHECK(cudaStreamCreate(&stream));
    lab::arange_into(buffer.data() + offset, count, 0, 1, stream);
    LAB_CHECK(cudaStreamDestroy(stream));
    return buffer;
}

template <class T>
lab::Tensor<T> make(const Words& w) {
    const std::string& factory = w.at(1);
    if (factory == "zeros") return lab::zeros<T>(shape_from(w, 2));
    if (factory == "ones") return lab::ones<T>(shape_from(w, 2));
    if (factory == "full") return lab::full<T>(shape_from(w, 3), number(w.at(2)));
    if (factory == "count_to") return lab::arange<T>(number(w.at(2)));
    if (factory == "arange") return lab::arange<T>(number(w[2]), number(w[3]), number(w.at(4)));
    if (factory == "identity") return lab::eye<T>(std::stoll(w.at(2)));
    if (factory == "eye") return lab::eye<T>(std::stoll(w[2]), std::stoll(w[3]), std::stoll(w[4]));
    if (factory == "window") return window<T>(std::stoll(w[2]), std::stoll(w.at(3)));
    const auto endpoint = factory == "linspace" ? lab::Endpoint::included : lab::Endpoint::excluded;
    return lab::linspace<T>(number(w[2]), number(w[3]), std::stoll(w.at(4)), endpoint);
}

template <class T>
std::string answer(const Words& words) {
    const lab::Tensor<T> tensor = make<T>(words);
    return lab::to_string(tensor.shape()) + "|" + lab::join(tensor.to_host(), " ");
}

int main(int /*argc*/, char** argv) {
    std::ifstream calls(argv[1]);
    for (std::string line; std::getline(calls, line);) {
        try {
            std::istringstream stream(line);
            const Words words{std::istream_iterator<std::string>(stream), {}};
            std::cout << (words[0] == "float32"   ? answer<float>(words)
                          : words[0] == "float64" ? answer<double>(words)
                          : words[0] == "int32"   ? answer<std::int32_t>(words)
                                                  : answer<int64_t>(words))
                      << "\n";
        } catch (const std::exception& error) {
            std::cout << "error: " << error.what() << "\n";
        }
    }
}
