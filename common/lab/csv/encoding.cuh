// From a file's bytes to text. Digits and separators are the same bytes in UTF-8 and Windows-1252,
// so only UTF-16 has to be converted as a whole.
#pragma once

#include <iconv.h>

#include <array>
#include <cerrno>
#include <memory>

#include "../file_access.cuh"
#include "options.cuh"
#include "problem.cuh"

namespace lab::detail::csv {

inline bool is_utf16(Encoding encoding) {
    return encoding == Encoding::utf16_le || encoding == Encoding::utf16_be;
}

// iconv knows them by these names too.
inline const char* name_of(Encoding encoding) {
    constexpr std::array names{"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252"};
    return names[static_cast<int>(encoding)];
}

// Gives UTF-8. What is no character leaves a mark: dropped, it could join two digits.
inline std::string decoded(std::string_view bytes, Encoding encoding) {
    const iconv_t opened = iconv_open("UTF-8", name_of(encoding));
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        throw FileError(std::string("this system's iconv cannot read ") + name_of(encoding));
    }
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string text, buffer(std::min<std::size_t>(3 * bytes.size(), 1 << 16), '\0');
    text.reserve(bytes.size() / 2);
    char* in = const_cast<char*>(bytes.data());  // iconv only reads it
    for (std::size_t left = bytes.size(); left > 0;) {
        char* out = buffer.data();
        std::size_t room = buffer.size();
        const bool has_stopped = iconv(converter.get(), &in, &left, &out, &room) == SIZE_MAX;
        const bool is_bad = has_stopped && errno != E2BIG;
        text.append(buffer.data(), out);
        if (!is_bad) continue;
        const std::size_t unit = std::min<std::size_t>(left, is_utf16(encoding) ? 2 : 1);
        text += is_utf16(encoding) ? "\ufffd" : "?";
        in += unit;
        left -= unit;
    }
    return text;
}

inline bool is_utf8(std::string_view bytes) { return decoded(bytes, Encoding::utf8) == bytes; }

// A piece of the file, made short and safe for a message.
inline std::string shown(std::string_view cell) {
    constexpr std::size_t longest = 40;
    std::string text = decoded(cell, is_utf8(cell) ? Encoding::utf8 : Encoding::windows_1252);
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
        if (is_utf16(encoding_)) view_ = converted_ = decoded(bytes, encoding_);
        has_bom_ = starts_with(view_, "\xef\xbb\xbf");
        if (has_bom_) view_.remove_prefix(3);
        if (!view_.empty() && view_.back() == '\x1a') view_.remove_suffix(1);  // DOS ends files so
    }
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;

    std::string_view view() const { return view_; }

    std::string to_utf8(std::string_view piece) const {
        const bool converts = encoding_ == Encoding::windows_1252 || !is_utf8(piece);
        return converts ? decoded(piece, Encoding::windows_1252) : std::string(piece);
    }

    std::string description() const {
        return name_of(encoding_) + std::string(has_bom_ ? " with a BOM" : "");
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
        if (is_utf16(encoding_) && bytes_.size() % 2 != 0) {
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
        // `start` may end within a character.
        while (!start.empty() && (start.back() & 0x80) != 0) start.remove_suffix(1);
        return is_utf8(start) ? Encoding::utf8 : Encoding::windows_1252;
    }

    std::string_view bytes_;
    Encoding encoding_;
    std::string converted_;
    std::string_view view_;
    bool has_bom_ = false;
};

}  // namespace lab::detail::csv
