#include "report/record.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace warpbook::detail {
namespace {

const char* const report_path = std::getenv("WARPBOOK_SIM_REPORT");

int report_file() {
    static const int file =
        report_path != nullptr ? open(report_path, O_WRONLY | O_APPEND | O_CLOEXEC) : STDERR_FILENO;
    return file;
}

}  // namespace

Record::Record(const char* type) { append(R"({"record":"%s")", type); }

void Record::append(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    length_ += std::vsnprintf(&line_[length_], line_.size() - length_, format, arguments);
    length_ = std::min(length_, line_.size() - 1);
    va_end(arguments);
}

void Record::begin_field(const char* key) {
    append(R"(%s"%s":)", line_[length_ - 1] == '{' ? "" : ",", key);
}

Record& Record::number(const char* key, std::int64_t value) {
    begin_field(key);
    append("%" PRId64, value);
    return *this;
}

Record& Record::text(const char* key, const char* value) {
    constexpr std::size_t longest = 300;
    begin_field(key);
    append("\"");
    for (const unsigned char c : std::string_view(value).substr(0, longest)) {
        append(c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
    }
    append("\"");
    return *this;
}

Record& Record::list(const char* key, std::initializer_list<std::int64_t> values) {
    return list(key, values.begin(), values.size());
}

Record& Record::list(const char* key, const std::int64_t* values, std::size_t count) {
    begin_field(key);
    append("[");
    for (std::size_t i = 0; i < count; ++i) append("%s%" PRId64, i == 0 ? "" : ",", values[i]);
    append("]");
    return *this;
}

Record& Record::stack(const char* key, const CallStack& calls) {
    begin_field(key);
    append("[");
    for (std::size_t i = 0; i < calls.size() && calls[i] != 0; ++i) {
        append("%s%u", i == 0 ? "" : ",", calls[i]);
    }
    append("]");
    return *this;
}

Record& Record::open(const char* key) {
    begin_field(key);
    append("{");
    return *this;
}

Record& Record::close() {
    append("}");
    return *this;
}

void Record::write() {
    append("}\n");
    if (::write(report_file(), line_.data(), length_) != static_cast<ssize_t>(length_)) {
        // A lost fault must not look like a clean run.
        std::perror("warpbook: cannot write the simulator's report");
        _exit(1);
    }
}

}  // namespace warpbook::detail
