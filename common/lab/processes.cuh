// Random paths by Euler's method, on the backend that you choose. Lab 10 explains it, and
// docs/processes.md has the details. A plain C++ compiler gets the Cpu backend alone.
#pragma once

#include "euler/method.cuh"
#include "euler/models.cuh"
#include "euler/on_cpu.cuh"
#ifdef __CUDACC__
#include "euler/on_cuda.cuh"
#endif

namespace lab {

template <class T, class Backend = Cpu>
using BrownianMotion = Euler<BrownianModel<T>, Backend>;

template <class T, class Backend = Cpu>
using Gbm = Euler<GbmModel<T>, Backend>;

template <class T, class Backend = Cpu>
using OrnsteinUhlenbeck = Euler<OuModel<T>, Backend>;

template <class T, class Backend = Cpu>
using Cir = Euler<CirModel<T>, Backend>;

template <class T, class Backend = Cpu>
using Heston = Euler<HestonModel<T>, Backend>;

}  // namespace lab
