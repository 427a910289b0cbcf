// The report file: one JSON object a line, holding facts and code addresses. The `warpbook` tool
// turns the addresses into source lines and the facts into sentences.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace warpbook::detail {

// Code addresses of the calls in progress, innermost first, ended by zeros.
using CallStack = std::array<std::uint32_t, 20>;

// Allocates nothing, so that it still works after a crash inside malloc.
class Record {
  public:
    enum When : std::uint8_t { while_launches_are_listed, always };

    explicit Record(const char* type, When written = while_launches_are_listed);

    Record& number(const char* key, std::int64_t value);
    Record& text(const char* key, const char* value);
    Record& list(const char* key, std::initializer_list<std::int64_t> values);
    Record& list(const char* key, const std::int64_t* values, std::size_t count);
    Record& stack(const char* key, const CallStack& calls);
    Record& open(const char* key);
    Record& close();
    void write();

  private:
    void append(std::string_view text);
    void append(std::int64_t value);
    void begin_field(const char* key);

    std::array<char, 8192> line_;
    std::size_t length_ = 0;
    When written_;
};

}  // namespace warpbook::detail
