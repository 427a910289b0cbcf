// The types that instructions and declarations name.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace warpbook::detail::ptx {

struct Type {
    enum Kind : std::uint8_t { bits, natural, integer, real, bfloat, tf32, e4m3, e5m2, predicate };

    bool operator==(const Type&) const = default;
    unsigned bytes() const { return element_bytes * count; }
    bool is_signed() const { return kind == integer; }
    bool is_whole_number() const { return kind <= integer; }
    bool is_half() const { return (kind == real || kind == bfloat) && element_bytes == 2; }

    Kind kind = bits;
    std::uint8_t element_bytes = 4;
    std::uint8_t count = 1;  // 2 for f16x2 and its kin
};

constexpr Type b16{Type::bits, 2}, b32{Type::bits, 4}, b64{Type::bits, 8};
constexpr Type f32{Type::real, 4}, f64{Type::real, 8}, pred{Type::predicate, 1};

// `name` has no dot.
inline std::optional<Type> type_named(std::string_view name) {
    constexpr std::pair<std::string_view, Type> types[] = {
        {"b32", b32},
        {"s32", {Type::integer, 4}},
        {"u32", {Type::natural, 4}},
        {"f32", f32},
        {"b64", b64},
        {"s64", {Type::integer, 8}},
        {"u64", {Type::natural, 8}},
        {"f64", f64},
        {"pred", pred},
        {"b16", b16},
        {"s16", {Type::integer, 2}},
        {"u16", {Type::natural, 2}},
        {"b8", {Type::bits, 1}},
        {"s8", {Type::integer, 1}},
        {"u8", {Type::natural, 1}},
        {"b128", {Type::bits, 16}},
        {"f16", {Type::real, 2}},
        {"f16x2", {Type::real, 2, 2}},
        {"bf16", {Type::bfloat, 2}},
        {"bf16x2", {Type::bfloat, 2, 2}},
        {"s16x2", {Type::integer, 2, 2}},
        {"u16x2", {Type::natural, 2, 2}},
        {"tf32", {Type::tf32, 4}},
        {"e4m3x2", {Type::e4m3, 1, 2}},
        {"e5m2x2", {Type::e5m2, 1, 2}},
    };
    for (const auto& [spelling, type] : types) {
        if (spelling == name) return type;
    }
    return {};
}

}  // namespace warpbook::detail::ptx
