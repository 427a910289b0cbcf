// Rows of correlated normals, of any length. `factor` is the covariance's lower Cholesky factor,
// row after row: see cholesky().
#pragma once

#include "../sample.cuh"

namespace lab {
namespace detail {

template <class T>
__global__ void correlate_kernel(T* out, std::int64_t rows, const T* mean, const T* factor,
                                 std::int64_t n) {
    const std::int64_t row = global_index();
    if (row < rows) correlate(out + row * n, mean, factor, n);
}

}  // namespace detail

// Keeps its parameters on the device, so it must outlive the fills that use it.
template <class T>
class MultivariateNormal {
  public:
    MultivariateNormal(const std::vector<T>& mean, const std::vector<T>& factor) {
        detail::require(!mean.empty(), "multivariate_normal: mean is empty");
        detail::require(factor.size() == mean.size() * mean.size(),
                        "multivariate_normal: factor must be square, with a row for each mean");
        detail::check_mean_and_factor(mean.data(), factor.data(), mean.size());
        mean_ = Tensor<T>::from_host(mean);
        factor_ = Tensor<T>::from_host(factor);
        check(cudaStreamSynchronize(nullptr), "copying a factor");  // any stream may use it now
    }

    const Tensor<T>& mean() const { return mean_; }
    const Tensor<T>& factor() const { return factor_; }

  private:
    Tensor<T> mean_, factor_;
};

template <class T>
void multivariate_normal_into(Generator rng, T* out, std::int64_t rows,
                              const MultivariateNormal<T>& normal, cudaStream_t stream = nullptr) {
    const std::int64_t n = normal.mean().size();
    sample_into(rng, out, element_count({rows, n}, sizeof(T)), detail::Uncorrelated<T>(), stream);
    detail::correlate_kernel<<<blocks_for(rows), block_size, 0, stream>>>(
        out, rows, normal.mean().data(), normal.factor().data(), n);
    check_launch("multivariate_normal");
}

template <class T>
Tensor<T> multivariate_normal(Generator rng, std::int64_t rows, const std::vector<T>& mean,
                              const std::vector<T>& factor) {
    const MultivariateNormal<T> normal(mean, factor);
    Tensor<T> tensor({rows, normal.mean().size()});
    multivariate_normal_into(rng, tensor.data(), rows, normal);
    check(cudaStreamSynchronize(nullptr), "multivariate_normal");  // before `normal` is freed
    return tensor;
}

template <class T>
Tensor<T> multivariate_normal(std::int64_t rows, const std::vector<T>& mean,
                              const std::vector<T>& factor) {
    return multivariate_normal(Generator(), rows, mean, factor);
}

}  // namespace lab
