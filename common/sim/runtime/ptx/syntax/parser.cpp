// Reads a module's directives, declarations and functions.
#include <algorithm>
#include <bit>
#include <cstring>
#include <tuple>

#include "ptx/syntax/tokens.h"

namespace warpbook::detail::ptx {
namespace {

std::optional<Declaration::Space> space_named(std::string_view directive) {
    constexpr std::array names = {".reg", ".param", ".local", ".shared", ".global", ".const"};
    const auto* const found = std::find(names.begin(), names.end(), directive);
    if (found == names.end()) return {};
    return static_cast<Declaration::Space>(found - names.begin());
}

class Parser {
  public:
    Parser(std::string_view text, Module& module) : tokens_(text), module_(module) {}

    void read_module() {
        tokens_.expect(".version");
        tokens_.term();
        while (!tokens_.at_end()) read_directive();
    }

  private:
    void read_directive() {
        if (tokens_.take_if(".target")) {
            for (tokens_.name(); tokens_.take_if(",");) tokens_.name();
        } else if (tokens_.take_if(".address_size")) {
            tokens_.expect("64");
        } else if (tokens_.take_if(".file")) {
            const auto number = static_cast<unsigned>(tokens_.count());
            module_.files[number] = tokens_.string();
            while (tokens_.take_if(",")) tokens_.term();
        } else if (tokens_.take_if(".section")) {
            tokens_.skip_past("}");
        } else if (tokens_.take_if(".pragma")) {
            tokens_.skip_past(";");
        } else if (tokens_.take_if(".alias")) {
            const std::string_view alias = tokens_.name();
            tokens_.expect(",");
            module_.aliases[alias] = tokens_.name();
            tokens_.expect(";");
        } else {
            read_definition();
        }
    }

    void read_definition() {
        const bool is_extern = tokens_.take_if(".extern");
        while (tokens_.take_if(".visible") || tokens_.take_if(".weak") ||
               tokens_.take_if(".common")) {
        }
        if (tokens_.next() == ".entry" || tokens_.next() == ".func") return read_function();
        read_declarations([&](Declaration variable) {
            variable.is_extern = is_extern;
            const auto [known, is_new] = module_.variables.try_emplace(variable.name);
            if (is_new || !is_extern) known->second = std::move(variable);
        });
    }

    // What comes before the names, as in `.shared .align 4 .b8`.
    Declaration read_kind() {
        const auto space = space_named(tokens_.next());
        if (!space) tokens_.refuse("a declaration");
        tokens_.take();
        Declaration kind{*space};
        std::size_t length = 1;
        bool has_type = false, is_pointer = false;
        while (tokens_.at_directive()) {
            const std::string_view word = tokens_.next().substr(1);
            const auto type = type_named(word);
            if (!type && !is_pointer && word != "align" && word != "attribute" && word != "ptr" &&
                word != "v2" && word != "v4") {
                tokens_.refuse("a type");
            }
            tokens_.take();
            if (type) kind.type = *type;
            has_type |= type.has_value();
            is_pointer |= word == "ptr";  // what follows describes where it points
            if (word == "v2" || word == "v4") length = word[1] - '0';
            if (word == "align") {
                const std::size_t alignment = tokens_.count();
                if (!std::has_single_bit(alignment)) tokens_.refuse("a power of two before it");
                if (!is_pointer) kind.alignment = alignment;
            } else if (word == "attribute") {
                tokens_.expect("(");
                kind.is_managed = tokens_.take_if(".managed");
                tokens_.skip_past(")");
            }
        }
        if (!has_type) tokens_.refuse("a type");
        kind.bytes = length * kind.type.bytes();
        kind.alignment = std::max(kind.alignment, kind.bytes);
        return kind;
    }

    Declaration read_declarator(Declaration declared) {
        declared.name = tokens_.name();
        if (tokens_.take_if("<")) {
            declared.registers = static_cast<unsigned>(tokens_.count());
            tokens_.expect(">");
        }
        while (tokens_.take_if("[")) {
            const std::size_t length = tokens_.next() == "]" ? 0 : tokens_.count();
            if (__builtin_mul_overflow(declared.bytes, length, &declared.bytes) ||
                declared.bytes >> 40 != 0) {
                tokens_.refuse("a smaller size before it");
            }
            tokens_.expect("]");
        }
        if (tokens_.take_if("=")) read_initial_values(declared);
        return declared;
    }

    void read_initial_values(Declaration& variable) {
        const std::size_t size = std::min(variable.type.bytes(), 8U);
        unsigned depth = 0;
        do {
            while (tokens_.take_if("{")) ++depth;
            Term value = tokens_.term();
            if (value.form > Term::Form::real64 || (value.form == Term::Form::name && size != 8)) {
                tokens_.refuse("a number or an address before it");
            }
            if (value.form == Term::Form::name) {
                variable.relocations.push_back({variable.initial.size(), value.name, value.number});
            } else if (value.form == Term::Form::real64 && variable.type == f32) {
                const auto narrowed = static_cast<float>(std::bit_cast<double>(value.number));
                value.number = std::bit_cast<std::uint32_t>(narrowed);
            }
            const auto* bytes = reinterpret_cast<const unsigned char*>(&value.number);
            variable.initial.insert(variable.initial.end(), bytes, bytes + size);
            while (depth > 0 && tokens_.take_if("}")) --depth;
        } while (depth > 0 && tokens_.take_if(","));
        if (depth > 0) tokens_.refuse("`}`");
        variable.bytes = std::max(variable.bytes, variable.initial.size());
    }

    template <class Keep>
    void read_declarations(const Keep& keep) {
        const Declaration kind = read_kind();
        do keep(read_declarator(kind));
        while (tokens_.take_if(","));
        tokens_.expect(";");
    }

    static const Declaration* declare(Function& function, unsigned scope, Declaration declared) {
        const Declaration& kept = function.declarations.emplace_back(std::move(declared));
        return function.scopes[scope].names[kept.name] = &kept;
    }

    std::vector<const Declaration*> read_parameters(Function& function) {
        std::vector<const Declaration*> parameters;
        if (!tokens_.take_if("(")) return parameters;
        while (!tokens_.take_if(")")) {
            if (!parameters.empty()) tokens_.expect(",");
            parameters.push_back(declare(function, 0, read_declarator(read_kind())));
        }
        return parameters;
    }

    // Such as `.maxntid 256, 1, 1`. Most of them only guide the optimiser.
    void read_tuning(Function& function) {
        const std::string_view directive = tokens_.take();
        if (directive == ".pragma") return tokens_.skip_past(";");
        std::array<unsigned, 3> sizes = {1, 1, 1};
        for (unsigned i = 0; i < 3 && tokens_.at_number(); ++i) {
            sizes[i] = static_cast<unsigned>(tokens_.count());
            tokens_.take_if(",");
        }
        if (directive == ".reqnctapercluster") function.cluster_size = sizes;
        if (directive == ".maxntid" || directive == ".reqntid") {
            function.max_threads = std::uint64_t{sizes[0]} * sizes[1] * sizes[2];
        }
    }

    void read_function() {
        Function function{&module_};
        function.scopes.emplace_back();
        function.is_kernel = tokens_.take() == ".entry";
        function.results = read_parameters(function);
        function.name = tokens_.name();
        function.parameters = read_parameters(function);
        while (tokens_.at_directive()) read_tuning(function);
        function.has_body = !tokens_.take_if(";");
        if (function.has_body) read_body(function);
        Function& known = module_.functions[function.name];
        if (!known.has_body) known = std::move(function);
    }

    void read_body(Function& function) {
        tokens_.expect("{");
        source_line_ = 0;
        for (unsigned scope = 0;;) {
            if (tokens_.take_if("{")) {
                function.scopes.push_back({scope});
                scope = function.scopes.size() - 1;
            } else if (tokens_.take_if("}")) {
                if (scope == 0) return;
                scope = function.scopes[scope].parent;
            } else if (tokens_.take_if(".loc")) {
                read_source_line();
            } else if (space_named(tokens_.next())) {
                read_declarations(
                    [&](Declaration declared) { declare(function, scope, std::move(declared)); });
            } else if (tokens_.take_if(".pragma")) {
                function.rolled_loops.push_back(function.statements.size());
                tokens_.skip_past(";");
            } else if (tokens_.take_if(".callprototype") || tokens_.take_if(".calltargets")) {
                tokens_.skip_past(";");
            } else if (!tokens_.take_if(";")) {
                read_statement(function, scope);
            }
        }
    }

    void read_statement(Function& function, unsigned scope) {
        Statement statement{.scope = scope, .source_line = source_line_};
        try {
            if (tokens_.take_if("@")) {
                statement.guard_is_negated = tokens_.take_if("!");
                statement.guard = tokens_.name();
            }
            statement.opcode = tokens_.next() == ".branchtargets" ? tokens_.take() : tokens_.name();
            if (tokens_.take_if(":")) {
                declare(function, scope,
                        {.space = Declaration::Space::label,
                         .name = statement.opcode,
                         .statement = function.statements.size()});
                return;
            }
            while (tokens_.at_directive()) {  // a modifier after a space
                const std::string_view modifier = tokens_.take();
                statement.opcode = {statement.opcode.begin(), modifier.end()};
            }
            while (!tokens_.take_if(";")) {
                if (!statement.operands.empty()) tokens_.expect(",");
                statement.operands.push_back(tokens_.term());
            }
        } catch (const BadPtx& bad) {
            constexpr unsigned most_problems = 100;  // each takes a pass over the text to place
            if (tokens_.at_end() || ++problems_ > most_problems) throw;
            statement = {.scope = scope, .source_line = source_line_, .problem = bad.what()};
            tokens_.skip_past(";");
        }
        function.statements.push_back(std::move(statement));
    }

    using Position = std::tuple<unsigned, unsigned, unsigned>;

    Position read_position() {
        const auto file = tokens_.count(), line = tokens_.count();
        return {file, line, tokens_.count()};
    }

    // `inlined_at` means the latest .loc with that position.
    void read_source_line() {
        const Position position = read_position();
        unsigned caller = 0;
        while (tokens_.take_if(",")) {
            if (tokens_.take_if("inlined_at")) {
                const Position call = read_position();
                caller = latest_.contains(call) ? latest_[call] : number_of(call, 0);
            } else {
                tokens_.expect("function_name");
                tokens_.term();
            }
        }
        latest_[position] = number_of(position, caller);
        if (std::get<1>(position) != 0) source_line_ = latest_[position];  // line 0 is no line
    }

    unsigned number_of(Position position, unsigned caller) {
        const auto [known, is_new] =
            numbers_.try_emplace({position, caller}, module_.source_lines.size());
        const auto [file, line, column] = position;
        if (is_new) module_.source_lines.push_back({file, line, column, caller});
        return known->second;
    }

    Tokens tokens_;
    Module& module_;
    unsigned source_line_ = 0, problems_ = 0;
    std::map<Position, unsigned> latest_;
    std::map<std::pair<Position, unsigned>, unsigned> numbers_;
};

}  // namespace

void parse(std::string_view text, Module& module) { Parser(text, module).read_module(); }

}  // namespace warpbook::detail::ptx
