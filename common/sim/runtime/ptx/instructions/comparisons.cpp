// Comparing, and choosing by the result.
#include <cmath>

#include "ptx/instructions/numbers.h"

namespace warpbook::detail::ptx {
namespace {

// What a comparison gives, 0 or 1, for each way in which two numbers can stand.
struct Relation {
    Word less, equal, greater, unordered;
};

Relation take_relation(Decoder& d) {
    if (const auto of_naturals = d.take_one_of({"lo", "ls", "hi", "hs"})) {
        return {*of_naturals < 2, *of_naturals % 2, *of_naturals >= 2, 0};
    }
    // In this order, their numbers from 1 have a bit for each outcome.
    const Word bits = 1 + d.need_one_of({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu",
                                         "equ", "leu", "gtu", "neu", "geu"});
    return {bits & 1, bits >> 1 & 1, bits >> 2 & 1, bits >> 3};
}

void compare_into(Decoder& d, Slot to, Relation relation, Type type, Slot x, Slot y,
                  unsigned element) {
    const auto emit = [&]<class T>(T) {
        const auto holds = [relation](T a, T b) {
            const Word less = (a < b), equal = (a == b), greater = (a > b);
            const Word ordered =
                (less & relation.less) | (equal & relation.equal) | (greater & relation.greater);
            return std::is_integral_v<T>
                       ? ordered
                       : ordered | (~(less | equal | greater) & relation.unordered);
        };
        d.into(to, holds, x, y);
    };
    if (type.is_half() || type.is_whole_number()) {
        for (Slot* slot : {&x, &y}) {
            *slot = type.is_half() ? as_double(d, *slot, type, element) : extended(d, *slot, type);
        }
    }
    type.is_whole_number() ? with_whole(type, emit) : with_real(type, emit);
}

// The common part of set and setp.
class Comparison {
  public:
    Comparison(Decoder& d, Type type)
        : d_(d),
          type_(type),
          relation_(take_relation(d)),
          combination_(d.take_one_of({"and", "or", "xor"})),
          x_(d.source(1, type)),
          y_(d.source(2, type)) {
        if (type.bytes() > 8) d.refuse();
        if (combination_) other_ = d.value([](Word truth) { return truth; }, d.source(3, pred));
        if (!d.take("ftz")) return;
        x_ = flushed(d, x_, type);
        y_ = flushed(d, y_, type);
    }

    void into(Slot to, unsigned element = 0, bool is_opposite = false) const {
        const auto [less, equal, greater, unordered] = relation_;
        const Relation opposite{less ^ 1, equal ^ 1, greater ^ 1, unordered ^ 1};
        compare_into(d_, to, is_opposite ? opposite : relation_, type_, x_, y_, element);
        if (!combination_) return;
        d_.into(
            to,
            [how = *combination_](Word a, Word b) {
                return how == 0 ? a & b : how == 1 ? a | b : a ^ b;
            },
            to, other_);
    }

  private:
    Decoder& d_;
    Type type_;
    Relation relation_;
    std::optional<unsigned> combination_;
    Slot x_, y_, other_;
};

void set_predicate(Decoder& d) {
    const Type type = d.take_type();
    const Comparison comparison(d, type);
    const auto targets = Decoder::elements_of(d.operand(0));
    comparison.into(d.target(d.part(d.operand(0), 0), pred));
    if (targets.size() > 1) {
        comparison.into(d.target(targets[1], pred), type.count - 1, type.count == 1);
    }
}

void set_number(Decoder& d) {
    const Type result = d.take_type(), type = d.take_type();
    if (result.bytes() > 4) d.refuse();
    const Word one = result.is_whole_number()      ? ~0U
                     : result == f32               ? 0x3f800000
                     : result.kind == Type::bfloat ? 0x3f80
                                                   : 0x3c00;
    const Comparison comparison(d, type);
    std::vector<Slot> elements;
    for (unsigned i = 0; i < type.count; ++i) {
        const Slot truth = d.scratch();
        comparison.into(truth, i);
        elements.push_back(d.value([one](Word a) { return a * one; }, truth));
    }
    pack_into(d, d.target(result), elements, 2);
}

void select_by(Decoder& d, Type type, Slot condition) {
    const Slot to = d.target(type), x = d.source(1, type), y = d.source(2, type);
    for (unsigned word = 0; word < words_for(type.bytes()); ++word) {
        d.into(
            to + word, [](Word a, Word b, Word c) { return c != 0 ? a : b; }, x + word, y + word,
            condition);
    }
}

void select_by_predicate(Decoder& d) { select_by(d, d.take_type(), d.source(3, pred)); }

void select_by_sign(Decoder& d) {
    const Type type = d.take_type(), tested = d.take_type();
    const Slot value = d.source(3, tested), condition = d.scratch();
    compare_into(d, condition, {0, 1, 1, 0}, tested,
                 d.take("ftz") ? flushed(d, value, tested) : value, constant(0), 0);
    select_by(d, type, condition);
}

void test_class(Decoder& d) {
    const unsigned asked =
        d.need_one_of({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
    const Type type = d.take_type();
    if (type != f32 && type != f64) d.refuse();
    with_real(type, [&]<class T>(T) {
        const auto test = [=](T a) {
            const std::array answers = {std::isfinite(a),
                                        std::isinf(a),
                                        !std::isnan(a),
                                        std::isnan(a),
                                        std::isnormal(a) || a == 0,
                                        std::fpclassify(a) == FP_SUBNORMAL};
            return answers[asked];
        };
        d.into(d.target(pred), test, d.source(1, type));
    });
}

const Instructions<For::any_type> comparing_instructions({
    {"setp", set_predicate},
    {"set", set_number},
    {"selp", select_by_predicate},
    {"slct", select_by_sign},
    {"testp", test_class},
});

}  // namespace
}  // namespace warpbook::detail::ptx
