// From a file's bytes to text. Digits and separators are the same bytes in UTF-8 and Windows-1252,
// so only UTF-16 has to be converted as a whole.
#pragma once

#include <array>

#include "options.cuh"
#include "problem.cuh"

namespace lab::detail::csv {

inline void append_utf8(std::string& text, char32_t c) {
    const int more = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    constexpr std::array<unsigned char, 4> leads{0, 0xc0, 0xe0, 0xf0};
    text += static_cast<char>(leads[more] | c >> 6 * more);
    for (int k = more - 1; k >= 0; --k) text += static_cast<char>(0x80 | (c >> 6 * k & 0x3f));
}

// `is_cut` forgives a character that the end of the text cuts short.
inline bool is_utf8(std::string_view text, bool is_cut = false) {
    int owed = 0;
    for (const unsigned char byte : text) {
        const bool continues = (byte & 0xc0) == 0x80;
        if (continues != (owed > 0) || byte > 0xf4 || byte == 0xc0 || byte == 0xc1) return false;
        owed = continues ? owed - 1 : (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
    }
    return owed == 0 || is_cut;
}

inline std::string from_windows_1252(std::string_view bytes) {
    // From 0xa0 up it is Unicode's own numbering.
    constexpr std::u16string_view from_0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string text;
    for (const unsigned char byte : bytes) {
        append_utf8(text, byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
    }
    return text;
}

inline std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t i) -> char32_t {
        const unsigned char first = bytes[i], second = bytes[i + 1];
        return big_endian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t c = unit(i);
        if ((c & 0xfc00) == 0xd800 && i + 3 < bytes.size() && (unit(i + 2) & 0xfc00) == 0xdc00) {
            i += 2;
            c = 0x10000 + ((c & 0x3ff) << 10 | (unit(i) & 0x3ff));
        }
        append_utf8(text, (c & 0xfff800) == 0xd800 ? U'\ufffd' : c);  // half of a pair
    }
    return text;
}

// A piece of the file, made short and safe for a message.
inline std::string shown(std::string_view cell) {
    constexpr std::size_t longest = 40;
    std::string text = is_utf8(cell) ? std::string(cell) : from_windows_1252(cell);
    if (text.size() > longest) {
        std::size_t end = longest;
        while ((text[end] & 0xc0) == 0x80) --end;
        text = text.substr(0, end) + "...";
    }
    std::replace_if(text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, '?');
    return '"' + text + '"';
}

class Text {
  public:
    Text(std::string_view bytes, std::optional<Encoding> stated)
        : bytes_(bytes),
          encoding_(stated.value_or(detect(bytes.substr(0, 1 << 16)))),
          view_(bytes) {
        if (is_utf16()) view_ = converted_ = from_utf16(bytes, encoding_ == Encoding::utf16_be);
        has_bom_ = starts_with(view_, "\xef\xbb\xbf");
        if (has_bom_) view_.remove_prefix(3);
        if (!view_.empty() && view_.back() == '\x1a') view_.remove_suffix(1);  // DOS ends files so
    }
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;

    std::string_view view() const { return view_; }

    std::string to_utf8(std::string_view piece) const {
        const bool converts = encoding_ == Encoding::windows_1252 || !is_utf8(piece);
        return converts ? from_windows_1252(piece) : std::string(piece);
    }

    std::string description() const {
        constexpr std::array names{"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252"};
        return names[static_cast<int>(encoding_)] + std::string(has_bom_ ? " with a BOM" : "");
    }

    void check_is_text() const {
        const auto refuse = [&](const std::string& why) { throw Problem(view_, 0, why); };
        if (view_.empty()) refuse("the file is empty");
        if (starts_with(bytes_, "PK\3\4") || starts_with(bytes_, "\xd0\xcf\x11\xe0")) {
            refuse("this is a binary file, a spreadsheet or a zip archive: save it as CSV");
        }
        if (starts_with(bytes_, "\x1f\x8b")) refuse("this is a binary file: unpack it with gunzip");
        // A logger that loses power leaves zeros at the end, and that line is the one to blame.
        const std::size_t last = view_.find_last_not_of('\0');
        const std::string_view start =
            view_.substr(0, std::min<std::size_t>(4096, last == view_.npos ? last : last + 1));
        const std::size_t controls = std::count_if(start.begin(), start.end(), [](unsigned char c) {
            return c < ' ' && c != '\t' && !is_line_end(c);
        });
        if (controls > 1 && controls > start.size() / 20) refuse("this is a binary file, not text");
        if (is_utf16() && bytes_.size() % 2 != 0) {
            throw Problem(view_.data() + view_.size(), 0, "the file is cut off within a character");
        }
    }

  private:
    static Encoding detect(std::string_view start) {
        if (starts_with(start, "\xff\xfe")) return Encoding::utf16_le;
        if (starts_with(start, "\xfe\xff")) return Encoding::utf16_be;
        // Without a BOM, UTF-16 shows in the zero half of every digit.
        std::array<std::size_t, 2> zeros{};
        for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0';
        if (zeros[1] > start.size() / 4 && zeros[0] < zeros[1] / 8 + 1) return Encoding::utf16_le;
        if (zeros[0] > start.size() / 4 && zeros[1] < zeros[0] / 8 + 1) return Encoding::utf16_be;
        return is_utf8(start, true) ? Encoding::utf8 : Encoding::windows_1252;
    }

    bool is_utf16() const {
        return encoding_ == Encoding::utf16_le || encoding_ == Encoding::utf16_be;
    }

    std::string_view bytes_;
    Encoding encoding_;
    std::string converted_;
    std::string_view view_;
    bool has_bom_ = false;
};

}  // namespace lab::detail::csv
