// Cuts text into rows and fields, and passes over blank rows and comments.
#pragma once

#include "cells.cuh"

namespace lab::detail::csv {

// Far above what real files need. They make a lost quote, or a file of another kind, fail at once.
constexpr std::size_t field_limit = 1 << 20, row_limit = 16 << 20, column_limit = 1 << 20;

struct Field {
    std::string_view text;  // without its blanks and outer quotes; an inner quote is still doubled
    bool is_quoted = false;
};

struct Row {
    std::size_t size() const { return fields.size(); }

    // Without the empty fields at its end.
    std::size_t used() const {
        std::size_t count = size();
        while (count > 0 && fields[count - 1].text.empty()) --count;
        return count;
    }

    std::string_view text;
    std::vector<Field> fields;
};

inline std::string_view trimmed(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : {" ", "\t", "\u00a0"}) {
            if (starts_with(text, blank)) text.remove_prefix(blank.size());
            if (text.size() >= blank.size() && text.substr(text.size() - blank.size()) == blank) {
                text.remove_suffix(blank.size());
            }
        }
    }
    return text;
}

struct Skipped {
    void add(const Skipped& later) {
        blank_rows += later.blank_rows;
        comments += later.comments;
        if (!later.may_be_row.empty()) may_be_row = later.may_be_row;
    }

    std::size_t blank_rows = 0, comments = 0;
    std::string_view may_be_row;  // the last comment that could be a label and numbers: #ff0000,3
};

class RowReader {
  public:
    RowReader(std::string_view text, char separator, const CsvOptions& options)
        : at(text.data()), end_(at + text.size()), separator_(separator), options_(options) {}

    // Reads one row, whose quoted fields may hold line ends. False if it is blank or a comment.
    bool read(Row& row) {
        const char* const start = at;
        row.fields.clear();
        skip_blanks();
        if (is_comment()) {
            skip_comment();
            return false;
        }
        do {
            row.fields.push_back(read_field(row.size()));
            if (row.size() > column_limit || static_cast<std::size_t>(at - start) > row_limit) {
                throw Problem(start, row.size() - 1,
                              "the row is over the limit of 16 MiB or 2^20 fields");
            }
        } while (skip_separator());
        row.text = {start, static_cast<std::size_t>(at - start)};
        skip_line_end();
        // A lone "" is how pandas writes a missing value in a single column.
        const bool is_blank = row.used() == 0 && !(row.size() == 1 && row.fields[0].is_quoted);
        skipped.blank_rows += is_blank;
        return !is_blank;
    }

    void skip_line_end() {
        if (at != end_) at += *at == '\r' && at + 1 != end_ && at[1] == '\n' ? 2 : 1;
    }

    const char* at;
    Skipped skipped;

  private:
    bool ends_field(char c) const {
        return c == separator_ || is_line_end(c) || (c == '\t' && separator_ == CsvOptions::blanks);
    }

    void skip_blanks() {
        while (at != end_ && (*at == ' ' || (*at == '\t' && separator_ != '\t'))) ++at;
    }

    bool skip_separator() {
        if (separator_ == CsvOptions::blanks) skip_blanks();
        if (at == end_ || is_line_end(*at)) return false;
        if (separator_ != CsvOptions::blanks) ++at;
        return true;
    }

    std::string_view up_to_field_end(const char* from) const {
        const char* const limit = from + std::min<std::size_t>(end_ - from, field_limit + 1);
        const char* const stop = std::find_if(from, limit, [&](char c) { return ends_field(c); });
        return {from, static_cast<std::size_t>(stop - from)};
    }

    // #N/A is a value. So is the ##### that Excel leaves in a narrow column: a bad one.
    bool is_comment() const {
        const char mark = options_.comment.value_or('#');
        if (at == end_ || is_line_end(*at) || (*at != mark && *at != '`')) return false;
        const std::string_view first = up_to_field_end(at);
        if (*at != mark) return starts_with(first, "```");  // pasted from Markdown
        const char* const after = at + first.size();
        const bool is_overflow = starts_with(first, "###") && first.back() == '#' &&
                                 after != end_ && *after == separator_ &&
                                 separator_ != CsvOptions::blanks && !is_line_end(*after);
        return !is_overflow && !is_missing(trimmed(first), options_);
    }

    void skip_comment() {
        const std::string_view label = up_to_field_end(at);
        const char *const after = at + label.size(), *const stop =
                                                         std::find_if(at, end_, is_line_end);
        if (label.size() > 1 && label[1] != ' ' && after != stop &&
            kind_of(trimmed(up_to_field_end(after + 1)), options_) == Kind::number) {
            skipped.may_be_row = {at, static_cast<std::size_t>(stop - at)};
        }
        ++skipped.comments;
        at = stop;
        skip_line_end();
    }

    const char* closing_quote(const char* opening, std::size_t column) const {
        const char* const limit = opening + std::min<std::size_t>(end_ - opening, field_limit + 2);
        for (const char* p = opening + 1; p < limit; p += 2) {  // two quotes stand for one
            p = std::find(p, limit, '"');
            if (p != limit && (p + 1 == end_ || p[1] != '"')) return p;
            if (p == limit) break;
        }
        throw Problem(opening, column,
                      limit == end_ ? "this quote is never closed"
                                    : "this quote is not closed within the limit of 1 MiB");
    }

    Field read_field(std::size_t column) {
        skip_blanks();
        const char* const start = at;
        const char* const close = at != end_ && *at == '"' ? closing_quote(at, column) : nullptr;
        const std::string_view rest = up_to_field_end(close != nullptr ? close + 1 : at);
        if (rest.size() > field_limit)
            throw Problem(start, column, "the field is over the limit of 1 MiB");
        at = rest.data() + rest.size();
        if (close != nullptr && trimmed(rest).empty()) {
            return {trimmed({start + 1, static_cast<std::size_t>(close - start - 1)}), true};
        }
        if (close != nullptr && std::find_if(start, close, is_line_end) != close) {
            // It has met the opening quote of some later row, and would swallow those between.
            throw Problem(start, column, "this quote is never closed");
        }
        return {trimmed({start, static_cast<std::size_t>(at - start)}), false};
    }

    const char* end_;
    char separator_;
    const CsvOptions& options_;
};

}  // namespace lab::detail::csv
