// BF16: a float's 8 bits of exponent, and 7 of fraction.
#pragma once

#include "cuda_fp16.h"

using __nv_bfloat16 = warpbook::detail::Float16<warpbook::detail::Format::bf16>;
using __nv_bfloat162 = warpbook::detail::Float16Pair<warpbook::detail::Format::bf16>;
using __nv_bfloat16_raw = __nv_bfloat16::Raw;
using __nv_bfloat162_raw = __nv_bfloat162::Raw;
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#define WARPBOOK_ONE __nv_bfloat16
#define WARPBOOK_TWO __nv_bfloat162
#define WARPBOOK_NAME(prefix, suffix) prefix##bfloat16##suffix
#include "warpbook/float16_functions.def"

WARPBOOK_MATH(__nv_bfloat162, __bfloat162bfloat162, (__nv_bfloat16 a), __nv_bfloat162(a, a))

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
