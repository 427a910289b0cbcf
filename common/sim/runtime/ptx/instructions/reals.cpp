// Floating-point arithmetic. The 16-bit types are computed as doubles, and then rounded once.
//
// An instruction marked .approx gets the correctly rounded result, which is within its error.
#include <cmath>

#include "ptx/instructions/numbers.h"

namespace warpbook::detail::ptx {
namespace {

// What the modifiers do around the operation itself.
class RealOperation {
  public:
    explicit RealOperation(Decoder& d)
        : type(d.take_type()),
          d_(d),
          rounding_(take_rounding(d).value_or(Rounding::rn)),
          flushes_(d.take("ftz")),
          saturates_(d.take("sat")),
          rectifies_(d.take("relu")) {
        if (type.kind != Type::real && type.kind != Type::bfloat) d.refuse();
    }

    Slot source(std::size_t number) const { return d_.source(number, type); }

    // `function_for(T())` gives the function for floats or for doubles.
    template <class FunctionFor, class... Slots>
    void compute(const FunctionFor& function_for, Slots... from) const {
        if (flushes_) ((from = flushed(d_, from, type)), ...);
        const bool is_last_step = !type.is_half() && !flushes_ && !saturates_;
        const Slot result = is_last_step ? d_.target(type) : d_.scratch(2);
        if (type.is_half()) {
            std::vector<Slot> halves;
            for (unsigned i = 0; i < type.count; ++i) {
                const Slot exact =
                    d_.value(function_for(double()), as_double(d_, from, type, i)...);
                const Slot kept = flushes_ ? zero_if_tiny<double>(exact, exact) : exact;
                halves.push_back(narrowed(d_, limited(kept, f64), type, rounding_));
            }
            pack_into(d_, result, halves, 2);
        } else {
            const RoundingScope scope(d_, rounding_);
            with_real(type, [&](auto zero) { d_.into(result, function_for(zero), from...); });
        }
        if (is_last_step) return;
        if (flushes_ && type == f32 && sizeof...(from) > 1) {
            const Slot exact = d_.value(function_for(double()), as_double(d_, from, type)...);
            d_.copy(result, zero_if_tiny<float>(result, exact));
        }
        const Slot within = type.is_half() ? result : limited(result, type);
        d_.copy(d_.target(type), flushes_ ? flushed(d_, within, type) : within,
                words_for(type.bytes()));
    }

    void multiply_add(Slot x, Slot y, Slot z) const {
        const auto fuse = [is_half = type.is_half()]<class T>(T) {
            return [=](T a, T b, T c) -> T {
                if constexpr (sizeof(T) == 8) {
                    if (is_half) return sticky_multiply_add(a, b, c);
                }
                return std::fma(a, b, c);
            };
        };
        compute(fuse, x, y, z);
    }

    const Type type;

  private:
    // A result is flushed if it is subnormal before it is rounded, even if rounding would save it.
    template <class T>
    Slot zero_if_tiny(Slot result, Slot exact) const {
        const double least = type.is_half() && type.kind == Type::real ? 0x1p-14 : 0x1p-126;
        return d_.value([=](T a, double b) { return std::fabs(b) < least ? a * 0 : a; }, result,
                        exact);
    }

    Slot limited(Slot value, Type computed_as) const {
        return saturates_   ? saturated(d_, value, computed_as)
               : rectifies_ ? rectified(d_, value, computed_as)
                            : value;
    }

    Decoder& d_;
    Rounding rounding_;
    bool flushes_, saturates_, rectifies_;
};

void add_reals(Decoder& d) {
    const RealOperation operation(d);
    const bool subtracts = name_of(d.statement) == "sub";
    const auto with_sign = [&](Slot slot) {
        return subtracts ? negated(d, slot, operation.type) : slot;
    };
    const Slot x = operation.source(1), y = operation.source(2);
    if (const auto product = d.factors_of(1)) {
        return operation.multiply_add(product->a, product->b, with_sign(y));
    }
    if (const auto product = d.factors_of(2)) {
        return operation.multiply_add(with_sign(product->a), product->b, x);
    }
    if (subtracts) {
        return operation.compute([]<class T>(T) { return [](T a, T b) { return a - b; }; }, x, y);
    }
    operation.compute([]<class T>(T) { return [](T a, T b) { return a + b; }; }, x, y);
}

void keep_factors(Decoder& d, Type type, Factors factors) {
    const auto kept = d.factors_of(0);
    if (!kept) return;
    d.target(type);  // which makes sure that the register is wide enough
    d.copy(kept->a, factors.a, words_for(type.bytes()));
    d.copy(kept->b, factors.b, words_for(type.bytes()));
}

void multiply_reals(Decoder& d) {
    const RealOperation operation(d);
    const Slot x = operation.source(1), y = operation.source(2);
    keep_factors(d, operation.type, {x, y});
    operation.compute([]<class T>(T) { return [](T a, T b) { return a * b; }; }, x, y);
}

void multiply_add_reals(Decoder& d) {
    const RealOperation operation(d);
    operation.multiply_add(operation.source(1), operation.source(2), operation.source(3));
}

void negate_real(Decoder& d) {
    const RealOperation operation(d);
    const Slot x = operation.source(1);
    if (const auto product = d.factors_of(1)) {
        keep_factors(d, operation.type, {negated(d, product->a, operation.type), product->b});
    }
    operation.compute([]<class T>(T) { return [](T a) { return -a; }; }, x);
}

void divide_reals(Decoder& d) {
    const bool is_fast = d.take_one_of({"approx", "full"}) == 0;
    const RealOperation operation(d);
    // The fast form multiplies by a reciprocal, which it has flushed to zero.
    const auto divide = [=]<class T>(T) {
        return [=](T a, T b) {
            return is_fast && std::fabs(b) > T(0x1p126) ? a * std::copysign(T(), b) : a / b;
        };
    };
    operation.compute(divide, operation.source(1), operation.source(2));
}

void choose_real(Decoder& d) {
    const bool is_min = name_of(d.statement) == "min", keeps_nan = d.take("NaN");
    const bool by_size = d.take("xorsign") && d.take("abs");
    const RealOperation operation(d);
    const auto choose = [=]<class T>(T) {
        return [=](T x, T y) {
            const T a = by_size ? std::fabs(x) : x, b = by_size ? std::fabs(y) : y;
            const bool a_is_less = (a < b) | ((a == b) & (std::copysign(T(1), a) < 0));
            const bool takes_a = std::isnan(a)   ? keeps_nan
                                 : std::isnan(b) ? !keeps_nan
                                                 : a_is_less == is_min;
            const T sign = by_size ? std::copysign(T(1), x) * std::copysign(T(1), y) : 1;
            return (takes_a ? a : b) * sign;
        };
    };
    if (d.operand_count() != 3) d.refuse();
    operation.compute(choose, operation.source(1), operation.source(2));
}

void copy_sign(Decoder& d) {
    const Type type = d.take_type();
    with_bits(type, [&]<class T>(T) {
        constexpr T magnitude = ~T() >> 1;
        d.into(
            d.target(type), [](T a, T b) { return (a & ~magnitude) | (b & magnitude); },
            d.source(1, type), d.source(2, type));
    });
}

template <auto Function>
void of_one_real(Decoder& d) {
    const bool is_rough = d.take("approx") && d.has("ftz");
    const RealOperation operation(d);
    Slot x = operation.source(1);
    if (is_rough && operation.type == f64) {  // which reads only the upper word
        x = d.value([](Word upper) { return Wide{upper} << 32; }, x + 1);
    }
    operation.compute([]<class T>(T) { return [](T a) -> T { return Function(a); }; }, x);
}

const Instructions<For::reals> real_instructions({
    {"add", add_reals},
    {"sub", add_reals},
    {"mul", multiply_reals},
    {"fma", multiply_add_reals},
    {"mad", multiply_add_reals},
    {"neg", negate_real},
    {"div", divide_reals},
    {"min", choose_real},
    {"max", choose_real},
    {"copysign", copy_sign},
    {"abs", of_one_real<[](auto a) { return std::fabs(a); }>},
    {"rcp", of_one_real<[](auto a) { return 1 / a; }>},
    {"sqrt", of_one_real<[](auto a) { return std::sqrt(a); }>},
    {"rsqrt", of_one_real<[](double a) { return 1 / std::sqrt(a); }>},
    {"ex2", of_one_real<[](auto a) { return std::exp2(a); }>},
    {"lg2", of_one_real<[](auto a) { return std::log2(a); }>},
    {"sin", of_one_real<[](auto a) { return std::sin(a); }>},
    {"cos", of_one_real<[](auto a) { return std::cos(a); }>},
    {"tanh", of_one_real<[](auto a) { return std::tanh(a); }>},
});

}  // namespace
}  // namespace warpbook::detail::ptx
