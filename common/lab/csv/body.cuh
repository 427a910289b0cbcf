// Parses the rows of numbers, in pieces, on several threads.
#pragma once

#include <limits>

#include "../support/host_threads.cuh"
#include "layout.cuh"

namespace lab::detail::csv {

template <class T>
struct Body {
    std::vector<T> values;
    std::size_t missing = 0;
    Skipped skipped;
    const char *begin = nullptr, *end = nullptr;
    std::exception_ptr problem;
};

template <class T>
class BodyParser {
  public:
    // `text` begins at the first row of numbers.
    BodyParser(std::string_view text, char separator, NumberStyle style, const Layout& layout,
               const CsvOptions& options)
        : text_(text), separator_(separator), style_(style), layout_(layout), options_(options) {
        const auto& kept = layout.is_kept;
        may_be_plain_ = style.decimal == '.' && options.missing.empty() &&
                        !(options.comment && is_plain(*options.comment)) &&
                        std::find(kept.begin(), kept.end(), false) == kept.end();
    }

    // A piece begins after a line end. But that may lie inside a quoted field, which only the piece
    // before can know. So each is parsed on trust, and again if the one before ends elsewhere.
    Body<T> parse(std::size_t piece_size = 1 << 20) const {
        const auto boundary = [&](std::size_t k) {
            const char* const from = text_.data() + std::min(k * piece_size, text_.size());
            if (k == 0) return from;
            RowReader reader({from, std::min<std::size_t>(piece_size, text_end() - from)},
                             separator_, options_);
            reader.at = std::find_if(
                from, from + std::min<std::size_t>(piece_size, text_end() - from), is_line_end);
            reader.skip_line_end();
            return reader.at;
        };
        Body<T> all;
        all.end = text_.data();
        const std::size_t pieces = (text_.size() + piece_size - 1) / piece_size;
        const auto make = [&](std::size_t k) { return parse_piece(boundary(k), boundary(k + 1)); };
        in_order(pieces, options_.threads, make, [&](std::size_t k, Body<T> piece) {
            if (piece.begin != all.end) piece = parse_piece(all.end, boundary(k + 1));
            if (piece.problem) std::rethrow_exception(piece.problem);
            if (k == 0) all.values.reserve(piece.values.size() * (pieces + pieces / 8));
            all.values.insert(all.values.end(), piece.values.begin(), piece.values.end());
            all.missing += piece.missing;
            all.skipped.add(piece.skipped);
            all.end = piece.end;
        });
        return all;
    }

  private:
    const char* text_end() const { return text_.data() + text_.size(); }

    static bool is_plain(char c) { return is_digit(c) || c == '-' || c == '.'; }

    // The rows that begin before `stop`.
    Body<T> parse_piece(const char* begin, const char* stop) const {
        Body<T> piece;
        piece.begin = begin;
        piece.values.reserve(std::max<std::ptrdiff_t>(0, stop - begin) / 8);
        RowReader reader({begin, static_cast<std::size_t>(text_end() - begin)}, separator_,
                         options_);
        Row row;
        try {
            while (reader.at < stop) {
                if (may_be_plain_ && read_plain_row(reader, piece.values)) continue;
                if (reader.read(row)) convert(row, piece);
            }
        } catch (const Problem&) {
            piece.problem = std::current_exception();
        }
        piece.end = reader.at;
        piece.skipped = reader.skipped;
        return piece;
    }

    // Most rows are bare numbers, whose ends from_chars finds by itself. That is three times as
    // fast as cutting first. At anything else this gives up, having changed nothing.
    bool read_plain_row(RowReader& reader, std::vector<T>& values) const {
        constexpr std::ptrdiff_t longest = 64;
        const std::size_t before = values.size(), width = layout_.width();
        const char *at = reader.at, *const end = text_end();
        for (std::size_t k = 1; k <= width; ++k) {
            T value = 0;
            const auto [stop, error] =
                std::from_chars(at, end - at > longest ? at + longest : end, value);
            if (error != std::errc() || std::isnan(value) || stop == end) break;
            if (k < width ? *stop != separator_ : !is_line_end(*stop)) break;
            values.push_back(value);
            at = stop + 1;
        }
        if (values.size() != before + width ||
            static_cast<std::size_t>(at - reader.at) > row_limit) {
            values.resize(before);
            return false;
        }
        reader.at = at - 1;
        reader.skip_line_end();
        return true;
    }

    bool is_last(const Row& row) const {
        return std::all_of(row.text.data() + row.text.size(), text_end(), is_line_end);
    }

    void convert(const Row& row, Body<T>& piece) const {
        const std::size_t width = layout_.width();
        if (row.size() < width || row.used() > width) {
            throw Problem(
                row.text, std::min(row.size(), width),
                "this row has " + counted(row.size(), "field") + ", but the table has " +
                    to_text(width) +
                    (is_last(row)
                         ? ". Is the file cut short? If this is a footer, use --skip-last"
                         : ". If it is above or below the table, use --skip-lines or --skip-last"));
        }
        for (std::size_t k = 0; k < width; ++k) {
            if (!layout_.is_kept[k]) continue;
            const std::string_view cell = row.fields[k].text;
            T value = std::numeric_limits<T>::quiet_NaN();
            const Parsed parsed =
                is_missing(cell, options_) ? Parsed::number : parse_number(cell, style_, value);
            if (parsed != Parsed::number) throw Problem(cell, k, complaint(row, k, parsed));
            piece.missing += std::isnan(value);
            piece.values.push_back(value);
        }
    }

    std::string complaint(const Row& row, std::size_t column, Parsed parsed) const {
        const std::string_view cell = row.fields[column].text;
        const std::string what =
            shown(cell) + (layout_.names.empty() ? "" : " under " + shown(layout_.names[column]));
        if (parsed == Parsed::too_large)
            return what + " is too large for a " + (sizeof(T) == 4 ? "float" : "double");
        if (kind_of(cell, options_) == Kind::number) {
            return what + " is not written like the other numbers, which have a decimal " +
                   (style_.decimal == '.' ? "point" : "comma") + " (--decimal)";
        }
        return what + " is not a number. Mend it, or use " +
               (row.text.data() == text_.data() ? "--header, --skip-lines, "
                : is_last(row)                  ? "--skip-last, "
                                                : "") +
               "--missing or --leave-out";
    }

    std::string_view text_;
    char separator_;
    NumberStyle style_;
    const Layout& layout_;
    const CsvOptions& options_;
    bool may_be_plain_ = false;
};

}  // namespace lab::detail::csv
