// Fractional Gaussian noise, and what is built on it. Lab 11 explains it, and docs/processes.md has
// the details. With nvcc, link with -lcufft, or define LAB_NO_CUFFT for a slower FFT of our own.
#pragma once

#include "fractional/methods.cuh"
#include "fractional/on_cpu.cuh"
#include "processes.cuh"
#ifdef __CUDACC__
#include "fractional/on_cuda.cuh"
#endif

namespace lab {

// (hurst, grid): the increments of Fbm, one for each step.
template <class T, class Backend = Cpu>
using Fgn = Process<detail::NoiseMethod<T>, Backend>;

// (hurst, grid): fractional Brownian motion, from 0.
template <class T, class Backend = Cpu>
using Fbm = Process<detail::FbmMethod<T>, Backend>;

// (model, hurst, grid): any model of the Euler engine, with Fbm in place of Brownian motion.
template <class Model, class Backend = Cpu>
using FractionalEuler = Process<detail::FractionalEulerMethod<Model>, Backend>;

template <class T, class Backend = Cpu>
using FractionalOu = FractionalEuler<OuModel<T>, Backend>;

// ({hurst, grid}, {hurst, grid}), for the rows and the columns. It is 0 along both axes.
template <class T, class Backend = Cpu>
using FractionalSheet = Process<detail::SheetMethod<T>, Backend>;

}  // namespace lab
