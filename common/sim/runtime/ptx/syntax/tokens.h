// Cuts PTX text into words, numbers, strings and signs, and reads the terms that they form.
#pragma once

#include "ptx/syntax/module.h"

namespace warpbook::detail::ptx {

class Tokens {
  public:
    explicit Tokens(std::string_view text) : text_(text) { take(); }

    // Empty at the end.
    std::string_view next() const { return next_; }
    bool at_end() const { return next_.empty(); }
    bool at_directive() const { return next_.starts_with('.'); }
    bool at_number() const;
    bool at_name() const;

    std::string_view take();
    bool take_if(std::string_view token);
    void expect(std::string_view token);
    void skip_past(std::string_view token);

    std::string_view name();
    std::string string();
    std::uint64_t count();  // a whole number, of a size that memory could have
    Term term(unsigned depth = 0);

    [[noreturn]] void refuse(std::string_view expected) const;

  private:
    void skip_blanks();
    std::size_t end_of_token() const;
    Term number();
    Term product(unsigned depth);
    Term signed_value(unsigned depth);
    Term bracketed(Term::Form form, std::string_view closing, unsigned depth);

    std::string_view text_, next_;
    std::size_t position_ = 0;
};

}  // namespace warpbook::detail::ptx
