// FP16: 5 bits of exponent, and 10 of fraction.
#pragma once

#include "warpbook/float16.h"

using __half = warpbook::detail::Float16<warpbook::detail::Format::fp16>;
using __half2 = warpbook::detail::Float16Pair<warpbook::detail::Format::fp16>;
using __half_raw = __half::Raw;
using __half2_raw = __half2::Raw;
using __nv_half = __half;
using __nv_half2 = __half2;
using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;

#define WARPBOOK_ONE __half
#define WARPBOOK_TWO __half2
#define WARPBOOK_NAME(prefix, suffix) prefix##half##suffix
#include "warpbook/float16_functions.def"

WARPBOOK_MATH(__half2, __half2half2, (__half a), __half2(a, a))

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
