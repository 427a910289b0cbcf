// The noise and sheet capabilities of Cuda.
//
// A long FFT goes through memory twice, and a short one once. So each row's frequencies are dealt
// out into 16 parts, like cards, and the parts are transformed apart. The kernel that crops the
// result has to read it anyway, and joins the parts on its way.
#pragma once

#if defined(__NVCC__) && !defined(LAB_NO_CUFFT)
#include "fft_by_cufft.cuh"
#else
#include "fft_by_passes.cuh"
#endif
#include "spectrum.cuh"

namespace lab {
namespace detail {

constexpr int fft_parts = 16;

// Frequency f of a pair is value f / 16 of part f % 16. A thread makes one value of every part.
template <class T>
__global__ void spectrum_kernel(Complex<T>* parts, std::int64_t pairs, std::int64_t part_size,
                                const T* dealt_weights, Generator rng, std::int64_t first_pair) {
    const std::int64_t i = global_index();
    if (i >= pairs * part_size) return;
    const std::int64_t first_quad = (first_pair * part_size + i) * (fft_parts / 2);
    Complex<T>* out = parts + i / part_size * fft_parts * part_size + i % part_size;
    const T* weights = dealt_weights + i % part_size;
#pragma unroll
    for (int quad = 0; quad < fft_parts / 2; ++quad) {
        const Vec<T, 4> z = rng.draw<4>(SpectrumNormal<T>(), first_quad + quad);
        for (int k = 0; k < 2; ++k, out += part_size, weights += part_size) {
            *out = {*weights * z[2 * k], *weights * z[2 * k + 1]};
        }
    }
}

// Point k of a row is a polynomial in exp(-2 pi i k / frequencies), whose coefficients are value
// k % width of each part's transform. So a thread reads 16 values, and makes all points that need
// them. The first pair's real part is path `first`: a batch may begin or end inside a pair.
template <class T, class Axis>
__global__ void join_kernel(T* out, std::int64_t paths, std::int64_t first, const Complex<T>* parts,
                            std::int64_t pairs, Axis rows, Axis columns, int border) {
    const std::int64_t width = columns.frequencies / fft_parts, kept_rows = rows.points - border;
    const std::int64_t i = global_index(), line = i / width, j = i % width;
    const std::int64_t pair = line / kept_rows, row = line % kept_rows, path = first + 2 * pair;
    if (pair >= pairs || path >= paths) return;

    Complex<T> coefficients[fft_parts];
    for (int part = 0; part < fft_parts; ++part) {
        coefficients[part] =
            parts[((pair * fft_parts + part) * rows.frequencies + row) * width + j];
    }
    const std::int64_t start = (path * rows.points + row + border) * columns.points + border;
    for (std::int64_t k = j; k < columns.points - border; k += width) {
        const Complex<T> turn = turned<T>(k, columns.frequencies);
        Complex<T> sum = coefficients[fft_parts - 1];
        for (int part = fft_parts - 2; part >= 0; --part)
            sum = multiply_add(sum, turn, coefficients[part]);
        if (path >= 0) out[start + k] = sum.re;
        if (path + 1 < paths) out[start + rows.points * columns.points + k] = sum.im;
    }
}

// A thread sums one line, of `length` values that lie `stride` apart.
template <class T>
__global__ void running_sum_kernel(T* data, std::int64_t lines, std::int64_t length,
                                   std::int64_t stride) {
    const std::int64_t i = global_index();
    if (i >= lines) return;
    T* line = data + i / stride * length * stride + i % stride;
    T sum = 0;
    for (std::int64_t k = 0; k < length; ++k) {
        sum += line[k * stride];
        line[k * stride] = sum;
    }
}

template <class T>
class NoiseOnCuda : public ForFloatAndDouble<T> {
  public:
    NoiseOnCuda(const Cuda& /*cuda*/, const Spectrum<T>& spectrum, std::int64_t most_paths)
        : spectrum_(spectrum),
          pairs_((most_paths + 1) / 2),
          weights_(dealt(*spectrum.weights)),
          parts_({pairs_, spectrum.frequencies()}),
          fft_(pairs_ * fft_parts, spectrum.rows.frequencies,
               spectrum.columns.frequencies / fft_parts) {}

    // Leaves the border alone. The FFT is planned for all of `pairs_`, so a round always makes as
    // many.
    void run(const Batch& batch, T* out) {
        const std::int64_t part_size = spectrum_.frequencies() / fft_parts;
        const unsigned blocks = blocks_for(pairs_ * part_size);
        for (std::int64_t pair = batch.first / 2; 2 * pair < batch.first + batch.paths;
             pair += pairs_) {
            spectrum_kernel<<<blocks, block_size>>>(parts_.data(), pairs_, part_size,
                                                    weights_.data(), batch.rng, pair);
            check_launch("drawing the spectrum");
            fft_.transform(parts_);
            join_kernel<<<blocks, block_size>>>(out, batch.paths, 2 * pair - batch.first,
                                                parts_.data(), pairs_, spectrum_.rows,
                                                spectrum_.columns, spectrum_.border);
            check_launch("joining the transforms");
        }
    }

  protected:
    const Spectrum<T>& spectrum() const { return spectrum_; }

  private:
    static Tensor<T> dealt(const std::vector<T>& weights) {
        std::vector<T> parts(weights.size());
        for (std::size_t f = 0; f < weights.size(); ++f) {
            parts[f % fft_parts * (weights.size() / fft_parts) + f / fft_parts] = weights[f];
        }
        return Tensor<T>::from_host(parts);
    }

    Spectrum<T> spectrum_;
    std::int64_t pairs_;
    Tensor<T> weights_;
    Tensor<Complex<T>> parts_;
    DeviceFft<T> fft_;
};

}  // namespace detail

template <class T>
struct NoiseCapability<Cuda, T> : detail::NoiseOnCuda<T> {
    using detail::NoiseOnCuda<T>::NoiseOnCuda;
};

template <class T>
struct SheetCapability<Cuda, T> : detail::NoiseOnCuda<T> {
    using detail::NoiseOnCuda<T>::NoiseOnCuda;

    void run(const Batch& batch, T* out) {
        const std::int64_t height = this->spectrum().rows.points,
                           width = this->spectrum().columns.points;
        zeros_into(out, batch.paths * height * width);  // for the borders
        detail::NoiseOnCuda<T>::run(batch, out);
        sum_lines(out, batch.paths * height, width, 1);
        sum_lines(out, batch.paths * width, height, width);
    }

  private:
    static void sum_lines(T* data, std::int64_t lines, std::int64_t length, std::int64_t stride) {
        detail::running_sum_kernel<<<blocks_for(lines), block_size>>>(data, lines, length, stride);
        check_launch("summing the sheet");
    }
};

}  // namespace lab
