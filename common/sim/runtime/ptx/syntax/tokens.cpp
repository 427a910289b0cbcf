#include "ptx/syntax/tokens.h"

#include <algorithm>
#include <bit>
#include <charconv>

namespace warpbook::detail::ptx {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool starts_name(char c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || c == '%';
}

template <class T, class... Base>
bool parses_as(T& value, std::string_view text, Base... base) {
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), value, base...);
    return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

bool Tokens::at_number() const { return !at_end() && is_digit(next_[0]); }
bool Tokens::at_name() const { return !at_end() && starts_name(next_[0]); }

void Tokens::skip_blanks() {
    while (position_ < text_.size()) {
        const std::string_view rest = text_.substr(position_);
        if (static_cast<unsigned char>(rest[0]) <= ' ') {
            ++position_;
        } else if (rest.starts_with("//")) {
            position_ += std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            position_ += std::min(rest.find("*/", 2), rest.size() - 2) + 2;
        } else {
            return;
        }
    }
}

// An opcode keeps its modifiers, but each directive is a token of its own, as in `.reg.b32`.
std::size_t Tokens::end_of_token() const {
    const auto at = [&](std::size_t i) { return i < text_.size() ? text_[i] : '\0'; };
    const char first = at(position_);
    std::size_t end = position_ + 1;
    if (first == '"') {
        while (end < text_.size() && text_[end] != '"') end += text_[end] == '\\' ? 2 : 1;
        return end + 1;
    }
    if (!starts_name(first) && !is_digit(first) && first != '.') return end;
    bool has_point = false;
    while (true) {
        const char c = at(end);
        const bool is_exponents_sign =
            is_digit(first) && has_point && (c == '-' || c == '+') && (at(end - 1) | 32) == 'e';
        if (c == ':' && at(end + 1) == ':') {
            end += 2;
        } else if (starts_name(c) || is_digit(c) || (c == '.' && first != '.') ||
                   is_exponents_sign) {
            has_point |= c == '.';
            ++end;
        } else {
            return end;
        }
    }
}

std::string_view Tokens::take() {
    skip_blanks();
    const std::size_t start = position_;
    position_ = std::min(end_of_token(), text_.size());
    return std::exchange(next_, text_.substr(start, position_ - start));
}

bool Tokens::take_if(std::string_view token) {
    if (next_ != token) return false;
    take();
    return true;
}

void Tokens::expect(std::string_view token) {
    if (!take_if(token)) refuse("`" + std::string(token) + "`");
}

void Tokens::skip_past(std::string_view token) {
    while (!at_end() && next_ != token) take();
    expect(token);
}

void Tokens::refuse(std::string_view expected) const {
    const auto line = 1 + std::count(text_.begin(), text_.begin() + position_, '\n');
    const std::string found = at_end() ? "ends" : "has `" + std::string(next_.substr(0, 40)) + "`";
    throw BadPtx("PTX whose line " + std::to_string(line) + " " + found + " where it needs " +
                 std::string(expected));
}

std::string_view Tokens::name() {
    if (!at_name()) refuse("a name");
    return take();
}

std::string Tokens::string() {
    if (next_.size() < 2 || next_.front() != '"' || next_.back() != '"') refuse("a string");
    std::string_view rest = take().substr(1);
    std::string text;
    while (rest.size() > 1) {
        unsigned code = 0;
        const bool is_escape = rest[0] == '\\';
        const bool is_octal = is_escape && rest.size() > 4 && parses_as(code, rest.substr(1, 3), 8);
        text += is_octal ? static_cast<char>(code) : rest[is_escape];
        rest.remove_prefix(is_octal ? 4 : 1 + is_escape);
    }
    return text;
}

std::uint64_t Tokens::count() {
    const Term value = number();
    if (value.form != Term::Form::integer || value.number >> 40 != 0) refuse("a size");
    return value.number;
}

Term Tokens::number() {
    if (!at_number()) refuse("a number");
    std::string_view text = next_;
    const char prefix = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | 32) : '\0';
    Term value{Term::Form::integer};
    bool is_read = false;
    if (prefix == 'f' || prefix == 'd') {
        value.form = prefix == 'f' ? Term::Form::real32 : Term::Form::real64;
        is_read = parses_as(value.number, text.substr(2), 16);
    } else if (prefix != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
        double real = 0;
        is_read = parses_as(real, text);
        value.form = Term::Form::real64;
        value.number = std::bit_cast<std::uint64_t>(real);
    } else {
        if (text.ends_with('U')) text.remove_suffix(1);
        const int base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : text[0] == '0' ? 8 : 10;
        is_read = parses_as(value.number, text.substr(base == 16 || base == 2 ? 2 : 0), base);
    }
    if (!is_read) refuse("a number");
    take();
    return value;
}

Term Tokens::bracketed(Term::Form form, std::string_view closing, unsigned depth) {
    Term whole{form};
    while (!take_if(closing)) {
        if (!whole.parts.empty()) expect(",");
        whole.parts.push_back(term(depth + 1));
    }
    return whole;
}

Term Tokens::signed_value(unsigned depth) {
    constexpr unsigned deepest = 16;
    if (depth > deepest) refuse("an operand with fewer brackets");
    if (take_if("{")) return bracketed(Term::Form::vector, "}", depth);
    if (take_if("[")) return bracketed(Term::Form::address, "]", depth);
    if (take_if("(")) {
        Term list = bracketed(Term::Form::list, ")", depth);
        const bool is_one_number =
            list.parts.size() == 1 && list.parts[0].form == Term::Form::integer;
        return is_one_number ? list.parts[0] : list;
    }
    if (take_if("!")) return {Term::Form::name, true, name()};
    if (take_if("-")) {
        Term value = signed_value(depth + 1);
        if (value.form > Term::Form::real64) refuse("a number");
        value.number = value.form == Term::Form::integer  ? 0 - value.number
                       : value.form == Term::Form::real32 ? value.number ^ 1ULL << 31
                       : value.form == Term::Form::real64 ? value.number ^ 1ULL << 63
                                                          : value.number;
        value.is_negated = value.form == Term::Form::name;
        return value;
    }
    if (at_number()) return number();
    if (!at_name()) refuse("an operand");
    Term symbol{Term::Form::name, false, take()};
    if (symbol.name == "WARP_SZ") return {Term::Form::integer, false, {}, 32};
    // In a variable's first value. Every address here is a generic one already.
    if (symbol.name == "generic" && take_if("(")) {
        symbol.name = name();
        expect(")");
    }
    return symbol;
}

Term Tokens::product(unsigned depth) {
    Term value = signed_value(depth);
    while (value.form == Term::Form::integer && take_if("*")) {
        const Term factor = signed_value(depth);
        if (factor.form != Term::Form::integer) refuse("a whole number");
        value.number *= factor.number;
    }
    return value;
}

Term Tokens::term(unsigned depth) {
    Term value = product(depth);
    while (value.form <= Term::Form::integer && (next_ == "+" || next_ == "-")) {
        const bool adds = take() == "+";
        const Term offset = product(depth);
        if (offset.form != Term::Form::integer) refuse("a whole number");
        value.number += adds ? offset.number : 0 - offset.number;
    }
    if (!take_if("|")) return value;
    return {Term::Form::pair, false, {}, 0, {std::move(value), product(depth)}};
}

}  // namespace warpbook::detail::ptx
