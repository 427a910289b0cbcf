"""Code that the host's compiler accepts, a line each. nvcc itself confirms which of it it refuses.

`@` stands for the head of a kernel, in which `i` is the thread's number.
"""

HEADERS = """#include <algorithm>
#include <array>
#include <cfloat>
#include <cstdint>
#include <limits>
#include <numeric>
#include <cuda_fp16.h>
"""

# What we find by ourselves, and words that our message must hold.
REFUSED = {
    "@ float t[n]; t[0] = 1; o[i] = t[0]; }": "`n` is none",
    "@ const int m = 2 * n; float t[4][m + 1]; t[0][0] = 1; o[i] = t[0][0]; }": "`m` is none",
    "@ int m = 4; float t[m]; t[0] = 1; o[i] = t[0]; }": "`m` is none",
    "@ float t[blockDim.x]; t[0] = 1; o[i] = t[0]; }": "`blockDim` is none",
    "@ __shared__ float s[warpSize]; s[i] = 1; o[i] = s[i]; }": "write 32",
    "__device__ float a1(unsigned d) { float t[d]; t[0] = 1; return t[0]; } "
    "@ o[i] = a1(n); }": "`d`",
    "constexpr int b1(int x) { return x + 1; } @ o[i] = b1(n); }": "constexpr or not",
    "constexpr int b2() { return 2; } @ o[i] = b2(); }": "b2()",
    "template <class T> T b3(T x) { return x; } @ o[i] = b3<int>(n); }": "b3()",
    "int b4() { return 1; } __host__ __device__ int b5() { return b4(); } @ o[i] = b5(); }": "b4()",
    "__host__ __device__ int c1(int x) { return std::min(x, 3); } @ o[i] = c1(n); }": "std::min",
    "__host__ __device__ int c2(int x) { return std::clamp(x, 0, 3); } "
    "__device__ int c3(int x) { return c2(x); } @ o[i] = c3(n); }": "std::clamp",
    "__host__ __device__ int c4() { return rand(); } @ o[i] = c4(); }": "rand()",
    "@ o[i] = std::max<float>(o[i], 0); }": "std::max",
    "@ std::swap(o[0], o[1]); }": "std::swap",
    "@ o[i] = std::gcd(i, n); }": "std::gcd",
    "@ o[i] = std::accumulate(o, o + n, 0.0f); }": "std::accumulate",
    "@ o[i] = std::numeric_limits<float>::infinity(); }": "INFINITY",
    "@ std::array<float, 4> a{}; a[1] = 2; o[i] = a[1]; }": "std::array",
    "@ o[i] = strlen(reinterpret_cast<char*>(o)); }": "strlen()",
    "struct D1 { int v; D1(int a) : v(a) {} }; @ D1 p(2); o[i] = p.v; }": "D1's constructor",
    "struct D2 { int v; D2(int a, int b) { v = a + b; } }; @ o[i] = D2{i, n}.v; }": "constructor",
    "struct D3 { int v; D3() { v = 1; } }; @ D3 p; o[i] = p.v; }": "D3's constructor",
    "struct D4 { int v; int size() const { return v; } }; @ D4 p{n}; o[i] = p.size(); }": "size()",
    "float2 operator+(float2 a, float2 b) { return {a.x + b.x, a.y}; } "
    "@ float2 a = make_float2(1, 2); o[i] = (a + a).x; }": "operator+",
    "struct E1 { int v; void operator*=(int k) { v *= k; } }; "
    "@ E1 e{n}; e *= 2; o[i] = e.v; }": "operator*=",
    "const unsigned f1[2] = {1, 2}; @ o[i] = f1[i % 2]; }": "__constant__",
    "constexpr float f2[] = {1, 2}; @ o[i] = f2[threadIdx.x]; }": "__constant__",
    "@ float4 v(1, 2, 3, 4); o[i] = v.x; }": "make_float4",
    "@ o[i] = int2(i, n).y; }": "make_int2",
    "@ if (n < 0) throw 1; o[i] = 1; }": "exceptions",
    "@ o[i] = min(o[i], 1); }": "min of a float and an integer",
    "@ o[i] = max(0, 2.0 * o[i]); }": "max of a float and an integer",
    "@ half h = o[i]; float s = 0; s += h; o[i] = s; }": "float(h)",
    "__device__ int g1(int x) { return x * x; } int g2() { return g1(2); }": "in host code",
}

# What only nvcc finds, and its words.
REFUSED_BY_NVCC_ALONE = {
    "@ __shared__ int a[9000]; __shared__ int b[9000]; a[i] = b[i] = n; __syncthreads(); "
    "o[i] = a[n] + b[n]; }": "too much shared data",
    "struct H1 { int operator()() const { return 1; } }; @ o[i] = H1()(); }": "operator ()",
    "int h2() { return __popc(3); }": "__popc",
    "struct H3 { __device__ H3() {} }; void h4() { H3 made; }": "H3",
    "template <class T> __device__ T h5(T x) { return x; } int h7() { return h5(1); }": "h5",
    "int h8() { return 1; } __host__ __device__ int h9() { return h8(); }": "only warns",
}

# Each looks like one of the above.
ACCEPTED = [
    "@ constexpr int m = 4; const int k = 2 * m; float t[k][m]; t[0][0] = 1; o[i] = t[0][0]; }",
    "@ float t[sizeof(n) + sizeof o]; t[0] = 1; o[i] = t[0]; }",
    "@ float* t = new float[n]; t[0] = 1; o[i] = t[0]; delete[] t; }",
    "@ if (n) o[n] = 1; else o[i] = 2; do o[i] = 3; while (false); }",
    "@ { int m = n; o[m] = 1; } constexpr int m = 2; float t[m]; t[0] = 1; o[i] = t[0]; }",
    "@ static constexpr unsigned long long m = 2; float t[m]; t[0] = 1; o[i] = t[0]; }",
    "constexpr int j0_ = 4; @ float t[j0_]; "
    "for (int j0_ = 0; j0_ < 4; ++j0_) t[j0_] = n; *o = t[i]; }",
    "template <int N> __device__ float j1_() { float t[N] = {}; return t[0]; } "
    "@ o[i] = j1_<4>(); }",
    "__device__ float j2(const float row[], int at) { return row[at]; } @ o[i] = j2(o, n); }",
    "__host__ __device__ constexpr int k1(int x) { return x; } @ float t[k1(2)] = {}; *o = t[i]; }",
    "constexpr int k2(int x) { return x; } constexpr int k3 = k2(3); "
    "@ o[i] = k3 + sizeof(k2(1)); }",
    "int k4(int x) { return x; } __device__ float k4(float x) { return x; } @ o[i] = k4(1.0f); }",
    "constexpr int k5(int x) { return x; } @ auto k5 = [](int x) { return x; }; o[i] = k5(n); }",
    "__device__ int k6(int); int k7(); __device__ int k6(int x) { return x; } @ o[i] = k6(n); }",
    "__host__ __device__ float k8(float x) {\n#ifdef __CUDA_ARCH__\nreturn fmaxf(x, 0);\n#else\n"
    'if (x != x) throw "no number"; return std::max(x, 0.0f);\n#endif\n} @ o[i] = k8(o[i]); }',
    "int k9() { return 1; } template <bool B> __device__ int k10() "
    "{ if constexpr (B) return std::gcd(B + 1, 2); else return 0; } @ o[i] = k10<false>(); }",
    "@ o[i] = std::abs(o[i]) + std::sqrt(2.0f) + std::move(n) + "
    "std::numeric_limits<int>::digits; }",
    "@ o[i] = min(o[i], 1.0) + max(i, 2U) + fmaxf(o[i], 0) + float(half(o[i])) + FLT_MAX; }",
    "@ half h = o[i]; h += 1.0f; o[i] += float(h); }",
    "struct L1 { int v; L1(int a) : v(a) {} }; __global__ void l2(L1 p, int* o) "
    "{ L1 q(p), r = p; L1 s{p}; *o = q.v + r.v + s.v; }",
    "struct L3 { int v; L3() = default; L3(int a) : v(a) {} }; @ L3 p; p.v = n; o[i] = p.v; }",
    "struct L4 { int v; L4(float) {} __device__ L4(int a) : v(a) {} }; @ o[i] = L4(2).v; }",
    "struct L5 { int v; int l6() const { return v; } }; "
    "@ struct Local { __device__ int l6() { return 1; } } p; o[i] = p.l6(); }",
    "struct L7 { int v; L7 operator-() const { return {-v}; } __device__ operator int() const "
    "{ return v; } }; @ L7 p{n}; o[i] = p - 1; }",
    "float3 operator/(float3 a, float) { return a; } @ float3* p = (float3*)o; p->x = p->y / 2; }",
    "__constant__ const int m1[2] = {1, 2}; __device__ const int m2[] = {3}; "
    "@ *o = m1[i] + m2[i]; }",
    "const int m3[2] = {1, 2}; @ const int m3[2] = {3, 4}; o[i] = m3[i]; }",
    "const int m4[2] = {1, 2}; __global__ void m5(const int* m4, int* o) { *o = m4[threadIdx.x]; }",
    "@ float4 v{1, 2, 3, 4}, w(v); dim3 d(1, 2); o[i] = w.x + d.y + float4(v).y; }",
    "void n1(int n) { float t[n]; t[0] = std::max(n, 1); if (t[0] < 0) throw 1; }",
    "@ auto time = [](int x) { return x; }; o[i] = time(n); }",
]


def program(snippets):
    """Each snippet is in a namespace of its own. Gives the text, and the line of each."""
    head = "__global__ void kernel(float* o, int n) { const int i = threadIdx.x;"
    text, lines = HEADERS, []
    for number, snippet in enumerate(snippets):
        lines.append(text.count("\n") + 1)
        text += f"namespace space{number} {{ {snippet.replace('@', head)} }}\n"
    return text + "int main() {}\n", lines
