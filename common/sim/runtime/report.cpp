#include "report.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <map>
#include <string_view>
#include <utility>

#include "describe.h"
#include "recording.h"
#include "settings.h"

namespace warpbook::detail {
namespace {

auto& faults = *new std::map<std::pair<std::uint64_t, std::string_view>, Fault>;

int report_file() {
    static const int file = settings.report_path != nullptr
                                ? open(settings.report_path, O_WRONLY | O_APPEND | O_CLOEXEC)
                                : STDERR_FILENO;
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

Fault& count_fault(const char* cause, std::uint64_t place) {
    Fault& fault = faults[{place, cause}];
    if (fault.count++ == 0) fault.id = static_cast<int>(faults.size());
    return fault;
}

std::size_t distinct_faults() { return faults.size(); }

std::uint64_t place_of(const CallStack& calls) {
    std::uint64_t hash = 0;
    for (const std::uint32_t address : calls) hash = hash * 1000003 + address;
    return hash;
}

void warpbook_found_fault() { asm volatile(""); }  // keeps the calls from being optimised away

void finish_report() {
    for (const auto& [key, fault] : faults) {
        Record("tally")
            .number("id", fault.id)
            .number("count", fault.count)
            .number("ignored", fault.ignored)
            .write();
    }
}

void stop_program() {
    if (settings.draws && launch_in_progress != nullptr) finish_recording();
    finish_report();
    std::fflush(stdout);
    _exit(1);
}

void stop_unsupported(const char* feature) {
    report("unsupported", 0,
           [&](Record& record) { describe_here(record.text("feature", feature)); });
    stop_program();
}

void run_out_of_time() { stop_unsupported("runs of more than 17 billion blocks and barriers"); }

}  // namespace warpbook::detail
