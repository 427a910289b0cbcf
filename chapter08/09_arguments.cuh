// Lab 09's command line.
#pragma once

#include <map>

#include "../common/lab/command_line.cuh"
#include "../common/lab/csv/options.cuh"
#include "../common/lab/text.cuh"

constexpr const char* usage = R"(usage: FILE [--out FILE.csv|FILE.npy] [--dtype f32|f64] [OPTION...]
Loads a CSV or .npy file, describes its columns, and converts it. All of these are detected if unset:
  --separator comma|semicolon|tab|blanks|none|CHARACTER    --decimal point|comma
  --encoding utf-8|utf-16le|utf-16be|windows-1252          --header yes|no
  --skip-lines N    --skip-last N    --leave-out none|COLUMN,COLUMN...
  --comment none|CHARACTER    --missing WORD    --shape ROWSxCOLUMNS
Of a file with several tables, --table N reads one.)";

struct Arguments : lab::CommandLine {
    Arguments(int argc, char** argv) : CommandLine(argc, argv, usage) {
        for (const auto& [option, value] : options) set(option, value);
        if (words.size() > 1) refuse("there is a second file, '" + words[1] + "'");
        if (words.empty() && !wants_help) refuse("there is no FILE");
        if (!words.empty()) file = words[0];
    }

    std::string file, out;
    bool is_float = false;
    lab::CsvOptions csv;

  private:
    [[noreturn]] void refuse_value(const std::string& option, const std::string& value) const {
        refuse(option + " cannot be '" + value + "'");
    }

    template <class T>
    T choice(const std::string& option, const std::string& value,
             const std::map<std::string, T>& choices) const {
        if (choices.count(value) == 0) refuse_value(option, value);
        return choices.at(value);
    }

    std::vector<std::size_t> numbers(const std::string& option, const std::string& value,
                                     std::size_t wanted) const {
        std::vector<std::size_t> found;
        for (std::size_t from = 0; from <= value.size();) {
            const std::size_t to = std::min(value.size(), value.find_first_of(",x", from));
            const auto [stop, error] =
                std::from_chars(&value[from], &value[to], found.emplace_back());
            if (error != std::errc() || stop != &value[to]) refuse_value(option, value);
            from = to + 1;
        }
        if (wanted != 0 && found.size() != wanted) refuse_value(option, value);
        return found;
    }

    void set(const std::string& option, const std::string& value) {
        using lab::CsvOptions, lab::Encoding;
        if (option == "--out") {
            out = value;
        } else if (option == "--dtype") {
            is_float = choice<bool>(option, value, {{"f32", true}, {"f64", false}});
        } else if (option == "--separator") {
            csv.separator = value.size() == 1 ? value[0]
                                              : choice<char>(option, value,
                                                             {{"comma", ','},
                                                              {"semicolon", ';'},
                                                              {"tab", '\t'},
                                                              {"blanks", CsvOptions::blanks},
                                                              {"none", CsvOptions::one_column}});
        } else if (option == "--decimal") {
            csv.decimal = choice<char>(option, value,
                                       {{"point", '.'}, {".", '.'}, {"comma", ','}, {",", ','}});
        } else if (option == "--encoding") {
            csv.encoding = choice<Encoding>(option, value,
                                            {{"utf-8", Encoding::utf8},
                                             {"utf-16le", Encoding::utf16_le},
                                             {"utf-16be", Encoding::utf16_be},
                                             {"windows-1252", Encoding::windows_1252}});
        } else if (option == "--header") {
            csv.header = choice<bool>(option, value, {{"yes", true}, {"no", false}});
        } else if (option == "--skip-lines") {
            csv.skip_lines = numbers(option, value, 1)[0];
        } else if (option == "--skip-last") {
            csv.skip_last = numbers(option, value, 1)[0];
        } else if (option == "--table") {
            csv.table = numbers(option, value, 1)[0];
        } else if (option == "--leave-out") {
            csv.leave_out =
                value == "none" ? std::vector<std::size_t>() : numbers(option, value, 0);
        } else if (option == "--comment") {
            csv.comment = value.size() == 1
                              ? value[0]
                              : choice<char>(option, value, {{"none", CsvOptions::no_comments}});
        } else if (option == "--missing") {
            csv.missing.push_back(value);
        } else if (option == "--shape") {
            const std::vector<std::size_t> shape = numbers(option, value, 2);
            csv.rows = shape[0];
            csv.columns = shape[1];
        } else {
            refuse("there is no option " + option);
        }
    }
};
