// A lab's command line: plain words, and options as `--name value` or `--name=value`.
#pragma once

#include <charconv>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace lab {

class CommandLine {
  public:
    CommandLine(int argc, char** argv, std::string usage) : usage_(std::move(usage)) {
        for (int i = 1; i < argc; ++i) {
            const std::string word = argv[i];
            const std::size_t equals = word.find('=');
            if (word == "--help" || word == "-h") {
                wants_help = true;
            } else if (word.rfind("--", 0) != 0) {
                words.push_back(word);
            } else if (equals != std::string::npos) {
                options.emplace_back(word.substr(0, equals), word.substr(equals + 1));
            } else if (++i < argc) {
                options.emplace_back(word, argv[i]);
            } else {
                refuse(word + " needs a value");
            }
        }
    }

    void print_usage() const { std::printf("%s\n", usage_.c_str()); }

    [[noreturn]] void refuse(const std::string& problem) const {
        throw std::invalid_argument(problem + "\n" + usage_);
    }

    // All of the text, as a number or a string. `name` is for the message.
    template <class T>
    T parse(const std::string& name, const std::string& text) const {
        if constexpr (std::is_same_v<T, std::string>) {
            return text;
        } else {
            T value{};
            const char* end = text.data() + text.size();
            const auto [stop, error] = std::from_chars(text.data(), end, value);
            if (error == std::errc::result_out_of_range)
                refuse(name + " overflows: '" + text + "'");
            if (error != std::errc() || stop != end) refuse(name + " cannot be '" + text + "'");
            return value;
        }
    }

    // Takes an option out of `options`. If it is given twice, the last counts.
    template <class T>
    T take(const std::string& name, T otherwise) {
        for (auto option = options.begin(); option != options.end();) {
            if (option->first == name) otherwise = parse<T>(name, option->second);
            option = option->first == name ? options.erase(option) : option + 1;
        }
        return otherwise;
    }

    // For when every known option has been taken.
    void refuse_other_options() const {
        if (!options.empty()) refuse("there is no option " + options[0].first);
    }

    std::vector<std::string> words;
    std::vector<std::pair<std::string, std::string>> options;
    bool wants_help = false;

  private:
    std::string usage_;
};

}  // namespace lab
