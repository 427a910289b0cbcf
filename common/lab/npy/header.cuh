// The header of NumPy's .npy format: a magic string, a version, a length, and a Python dict such as
// {'descr': '<f4', 'fortran_order': False, 'shape': (3, 2), }
#pragma once

#include <algorithm>
#include <charconv>
#include <set>

#include "../file_access.cuh"
#include "../tensor/shape.cuh"

namespace lab::detail::npy {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t header_limit = 1 << 20, rank_limit = 64;  // NumPy's own are 10,000 and 64

struct Header {
    int version = 0;
    std::string type;  // such as <f4: byte order, kind, bytes
    bool is_fortran_order = false;
    Shape shape;
    std::size_t size = 0;  // where the values begin
};

class HeaderParser {
  public:
    HeaderParser(std::string_view bytes, const std::string& name) : bytes_(bytes), name_(name) {}

    Header parse() {
        Header header = parse_prefix();
        std::set<std::string> keys;
        expect("{");
        while (!take("}")) {
            const std::string key = quoted();
            expect(":");
            if (!keys.insert(key).second) refuse("the header gives a key twice");
            parse_value(key, header);
            if (!take(",") && !is_next("}")) refuse("the header lacks a comma");
        }
        if (keys.size() != 3) refuse("the header must give descr, fortran_order and shape");
        return header;
    }

  private:
    [[noreturn]] void refuse(const std::string& problem) const {
        throw FileError(name_ + ", byte " + std::to_string(at_) + ": " + problem);
    }

    std::size_t little_endian(int count) {
        if (bytes_.size() < at_ + count) refuse("the file is cut short, within its header");
        std::size_t value = 0;
        for (int k = 0; k < count; ++k)
            value |= std::size_t{static_cast<unsigned char>(bytes_[at_++])} << 8 * k;
        return value;
    }

    Header parse_prefix() {
        if (bytes_.empty()) refuse("the file is empty");
        if (bytes_.substr(0, 2) == "PK") refuse("this is a zip archive, as .npz is: unzip it");
        if (bytes_.substr(0, magic.size()) != magic) refuse("this is no .npy file");
        at_ = magic.size();
        Header header;
        const std::size_t version = little_endian(2);
        if (version < 1 || version > 3) refuse("its version is not 1.0, 2.0 or 3.0");
        header.version = static_cast<int>(version);
        const std::size_t length = little_endian(version == 1 ? 2 : 4);
        if (length > header_limit) refuse("the header is over the limit of 1 MiB");
        header.size = at_ + length;
        if (header.size > bytes_.size()) refuse("the file is cut short, within its header");
        bytes_ = bytes_.substr(0, header.size);
        return header;
    }

    bool is_next(std::string_view token) {
        at_ = std::min(bytes_.size(), bytes_.find_first_not_of(" \t\r\n", at_));
        return bytes_.substr(at_, token.size()) == token;
    }

    bool take(std::string_view token) {
        if (!is_next(token)) return false;
        at_ += token.size();
        return true;
    }

    void expect(std::string_view token) {
        if (!take(token)) refuse("the header lacks " + std::string(token));
    }

    std::string quoted() {
        take("u");  // Python 2
        if (!take("'") && !take("\"")) refuse("the header lacks a quoted name");
        const std::size_t begin = at_, end = bytes_.find(bytes_[begin - 1], begin);
        const std::string_view text = bytes_.substr(begin, end - begin);
        const auto is_printable = [](char c) { return c >= ' ' && c <= '~'; };
        if (end == std::string_view::npos || text.size() > 64 ||
            !std::all_of(text.begin(), text.end(), is_printable)) {
            refuse("the header has a quote that is not closed");
        }
        at_ = end + 1;
        return std::string(text);
    }

    void parse_value(const std::string& key, Header& header) {
        if (key == "descr") {
            if (is_next("[") || is_next("(") || is_next("{")) {
                refuse("this is a structured array, of records: save its fields one by one");
            }
            header.type = quoted();
        } else if (key == "fortran_order") {
            header.is_fortran_order = take("True");
            if (!header.is_fortran_order) expect("False");
        } else if (key == "shape") {
            header.shape = parse_shape();
        } else {
            refuse("the header has the unknown key '" + key + "'");
        }
    }

    Shape parse_shape() {
        Shape shape;
        expect("(");
        while (!take(")")) {
            std::int64_t length = -1;
            const char* stop =
                std::from_chars(bytes_.data() + at_, bytes_.data() + bytes_.size(), length).ptr;
            if (length < 0) refuse("the shape has an impossible length");
            if (shape.size() == rank_limit) refuse("the shape has over 64 axes");
            shape.push_back(length);
            at_ = stop - bytes_.data();
            take("L");  // Python 2
            if (!take(",") && !is_next(")")) refuse("the shape lacks a comma");
        }
        return shape;
    }

    std::string_view bytes_;
    const std::string& name_;
    std::size_t at_ = 0;
};

// Version 1, padded as NumPy does, so that the values begin at a multiple of 64 bytes.
inline std::string format_header(const std::string& type, const Shape& shape) {
    std::string dict =
        "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + to_string(shape) + ", }";
    const std::size_t prefix = magic.size() + 4;
    dict += std::string(63 - (prefix + dict.size()) % 64, ' ') + '\n';
    const std::string version_and_length{1, 0, static_cast<char>(dict.size() % 256),
                                         static_cast<char>(dict.size() / 256)};
    return std::string(magic) + version_and_length + dict;
}

}  // namespace lab::detail::npy
