#include "report/record.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "report/launch_list.h"

namespace warpbook::detail {
namespace {

const char* const report_path = std::getenv("WARPBOOK_SIM_REPORT");

int report_file() {
    static const int file =
        report_path != nullptr ? open(report_path, O_WRONLY | O_APPEND | O_CLOEXEC) : STDERR_FILENO;
    return file;
}

}  // namespace

Record::Record(const char* type, When written) : written_(written) {
    append("{");
    text("record", type);
}

void Record::append(std::string_view text) {
    length_ += text.copy(&line_[length_], line_.size() - 1 - length_);
}

void Record::append(std::int64_t value) {
    length_ = std::to_chars(&line_[length_], &line_.back(), value).ptr - line_.data();
}

void Record::begin_field(const char* key) {
    append(line_[length_ - 1] == '{' ? "\"" : ",\"");
    append(key);
    append("\":");
}

Record& Record::number(const char* key, std::int64_t value) {
    begin_field(key);
    append(value);
    return *this;
}

Record& Record::text(const char* key, const char* value) {
    constexpr std::size_t longest = 500;
    begin_field(key);
    append("\"");
    for (const char c : std::string_view(value).substr(0, longest)) {
        const auto code = static_cast<unsigned char>(c);
        if (code >= ' ' && c != '"' && c != '\\') {
            append({&c, 1});
            continue;
        }
        std::array<char, sizeof "\\u0000"> escape{};
        std::snprintf(escape.data(), escape.size(), "\\u%04x", code);
        append(escape.data());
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
    for (std::size_t i = 0; i < count; ++i) {
        if (i != 0) append(",");
        append(values[i]);
    }
    append("]");
    return *this;
}

Record& Record::stack(const char* key, const CallStack& calls) {
    begin_field(key);
    append("[");
    for (std::size_t i = 0; i < calls.size() && calls[i] != 0; ++i) {
        if (i != 0) append(",");
        append(calls[i]);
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
    if (launch_list.is_full() && written_ != always) return;
    append("}\n");
    launch_list.bytes += static_cast<std::int64_t>(length_);
    if (::write(report_file(), line_.data(), length_) != static_cast<ssize_t>(length_)) {
        // A lost fault must not look like a clean run.
        std::perror("warpbook: cannot write the simulator's report");
        _exit(1);
    }
}

}  // namespace warpbook::detail
