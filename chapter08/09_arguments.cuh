// Lab 09's command line.
#pragma once

#include <map>
#include <stdexcept>

#include "../common/lab/csv/options.cuh"
#include "../common/lab/text.cuh"

constexpr const char* usage = R"(usage: FILE [--out FILE.csv|FILE.npy] [--dtype f32|f64] [OPTION...]
Loads a CSV or .npy file, describes its columns, and converts it. All of these are detected if unset:
  --separator comma|semicolon|tab|blanks|none|CHARACTER    --decimal point|comma
  --encoding utf-8|utf-16le|utf-16be|windows-1252          --header yes|no
  --skip-lines N    --skip-last N    --leave-out none|COLUMN,COLUMN...
  --comment none|CHARACTER    --missing WORD    --shape ROWSxCOLUMNS)";

struct Arguments {
    Arguments(int argc, char** argv) {
        for (int i = 1; i < argc; ++i) {
            const std::string word = argv[i];
            const std::size_t equals = word.find('=');
            if (word == "--help" || word == "-h") {
                wants_help = true;
            } else if (word.rfind("--", 0) != 0) {
                if (!file.empty()) refuse("there is a second file, '" + word + "'");
                file = word;
            } else if (equals != std::string::npos) {
                set(word.substr(0, equals), word.substr(equals + 1));
            } else if (++i < argc) {
                set(word, argv[i]);
            } else {
                refuse(word + " needs a value");
            }
        }
        if (file.empty() && !wants_help) refuse("there is no FILE");
    }

    std::string file, out;
    bool is_float = false, wants_help = false;
    lab::CsvOptions options;

  private:
    [[noreturn]] static void refuse(const std::string& problem) {
        throw std::invalid_argument(problem + "\n" + usage);
    }

    [[noreturn]] static void refuse(const std::string& option, const std::string& value) {
        refuse(option + " cannot be '" + value + "'");
    }

    template <class T>
    static T choice(const std::string& option, const std::string& value,
                    const std::map<std::string, T>& choices) {
        if (choices.count(value) == 0) refuse(option, value);
        return choices.at(value);
    }

    static std::vector<std::size_t> numbers(const std::string& option, const std::string& value,
                                            std::size_t wanted) {
        std::vector<std::size_t> found;
        for (std::size_t from = 0; from <= value.size();) {
            const std::size_t to = std::min(value.size(), value.find_first_of(",x", from));
            const auto [stop, error] =
                std::from_chars(&value[from], &value[to], found.emplace_back());
            if (error != std::errc() || stop != &value[to]) refuse(option, value);
            from = to + 1;
        }
        if (wanted != 0 && found.size() != wanted) refuse(option, value);
        return found;
    }

    void set(const std::string& option, const std::string& value) {
        using lab::CsvOptions, lab::Encoding;
        if (option == "--out") {
            out = value;
        } else if (option == "--dtype") {
            is_float = choice<bool>(option, value, {{"f32", true}, {"f64", false}});
        } else if (option == "--separator") {
            options.separator = value.size() == 1
                                    ? value[0]
                                    : choice<char>(option, value,
                                                   {{"comma", ','},
                                                    {"semicolon", ';'},
                                                    {"tab", '\t'},
                                                    {"blanks", CsvOptions::blanks},
                                                    {"none", CsvOptions::one_column}});
        } else if (option == "--decimal") {
            options.decimal = choice<char>(
                option, value, {{"point", '.'}, {".", '.'}, {"comma", ','}, {",", ','}});
        } else if (option == "--encoding") {
            options.encoding = choice<Encoding>(option, value,
                                                {{"utf-8", Encoding::utf8},
                                                 {"utf-16le", Encoding::utf16_le},
                                                 {"utf-16be", Encoding::utf16_be},
                                                 {"windows-1252", Encoding::windows_1252}});
        } else if (option == "--header") {
            options.header = choice<bool>(option, value, {{"yes", true}, {"no", false}});
        } else if (option == "--skip-lines") {
            options.skip_lines = numbers(option, value, 1)[0];
        } else if (option == "--skip-last") {
            options.skip_last = numbers(option, value, 1)[0];
        } else if (option == "--leave-out") {
            options.leave_out =
                value == "none" ? std::vector<std::size_t>() : numbers(option, value, 0);
        } else if (option == "--comment") {
            options.comment = value.size() == 1 ? value[0]
                                                : choice<char>(option, value,
                                                               {{"none", CsvOptions::no_comments}});
        } else if (option == "--missing") {
            options.missing.push_back(value);
        } else if (option == "--shape") {
            const std::vector<std::size_t> shape = numbers(option, value, 2);
            options.rows = shape[0];
            options.columns = shape[1];
        } else {
            refuse("there is no option " + option);
        }
    }
};
