#include "ptx/decode/flow.h"

#include <algorithm>
#include <charconv>
#include <span>

namespace warpbook::detail::ptx {
namespace {

bool is_branch(const Statement& statement) {
    return name_of(statement) == "bra" || name_of(statement) == "brx";
}

bool ends_function(const Statement& statement) {
    const std::string_view name = name_of(statement);
    return statement.guard.empty() && (name == "ret" || name == "exit" || name == "trap");
}

std::size_t statement_at(const Function& function, unsigned scope, const Term& label) {
    const Declaration* declared = look_up(function, scope, label.name);
    if (declared == nullptr || declared->space != Declaration::Space::label) {
        throw BadPtx("PTX that branches to `" + std::string(label.name) + "`, which is no label");
    }
    return declared->statement;
}

std::vector<std::size_t> destinations_of(const Function& function, const Statement& branch) {
    if (branch.operands.empty()) throw BadPtx("PTX with a branch that has no label");
    const std::size_t labelled = statement_at(function, branch.scope, branch.operands.back());
    if (name_of(branch) == "bra") return {labelled};
    if (labelled == function.statements.size()) throw BadPtx("PTX with a branch that has no list");
    std::vector<std::size_t> destinations;
    const Statement& list = function.statements[labelled];
    destinations.reserve(list.operands.size());
    for (const Term& label : list.operands) {
        destinations.push_back(statement_at(function, list.scope, label));
    }
    return destinations;
}

// Bourdoncle's weak topological order: find the loops, cut each at its head, and look inside.
class Sorter {
  public:
    explicit Sorter(Flow& flow) : flow_(flow), marks_(flow.passages.size()) {}

    // `roots` lead into the passages that are not yet placed, and are not fenced off.
    void place_from(const std::vector<unsigned>& roots) {
        std::vector<std::vector<unsigned>> components;
        for (const unsigned root : roots) {
            if (marks_[root].number == 0) visit(root, components);
        }
        std::reverse(components.begin(), components.end());
        for (const std::vector<unsigned>& component : components) {
            const unsigned head = component.front();
            const std::vector<unsigned> next = successors_of(head);
            flow_.order.push_back({head, false});
            if (component.size() == 1 && std::ranges::count(next, head) == 0) continue;
            for (const unsigned member : std::span(component).subspan(1)) marks_[member] = {};
            place_from(next);
            flow_.order.push_back({head, true});
        }
    }

  private:
    struct Mark {
        unsigned number = 0, lowest = 0;
        bool is_on_stack = false;
    };

    // What is visited last is placed first, so ties keep the order as written.
    std::vector<unsigned> successors_of(unsigned passage) const {
        std::vector<unsigned> next = flow_.passages[passage].targets;
        if (flow_.passages[passage].falls_through) next.push_back(passage + 1);
        std::ranges::sort(next, std::greater());
        return next;
    }

    // Tarjan's search for strongly connected components.
    void visit(unsigned passage, std::vector<std::vector<unsigned>>& components) {
        Mark& mark = marks_[passage];
        mark.number = mark.lowest = ++visited_;
        mark.is_on_stack = true;
        const auto bottom = static_cast<std::ptrdiff_t>(stack_.size());
        stack_.push_back(passage);
        for (const unsigned next : successors_of(passage)) {
            if (marks_[next].number == 0) visit(next, components);
            if (marks_[next].is_on_stack) mark.lowest = std::min(mark.lowest, marks_[next].lowest);
        }
        if (mark.lowest != mark.number) return;
        components.emplace_back(stack_.begin() + bottom, stack_.end());
        stack_.resize(bottom);
        for (const unsigned member : components.back()) marks_[member].is_on_stack = false;
    }

    Flow& flow_;
    std::vector<Mark> marks_;
    std::vector<unsigned> stack_;
    unsigned visited_ = 0;
};

}  // namespace

const Declaration* look_up(const Function& function, unsigned scope, std::string_view name,
                           unsigned* index) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    unsigned number = UINT32_MAX;
    std::from_chars(name.data() + digits, name.data() + name.size(), number);
    for (;; scope = function.scopes[scope].parent) {
        const auto& names = function.scopes[scope].names;
        auto found = names.find(name);
        if (found != names.end() && found->second->registers == 0) return found->second;
        found = names.find(name.substr(0, digits));
        if (found != names.end() && number < found->second->registers) {
            if (index != nullptr) *index = number;
            return found->second;
        }
        if (scope == 0) return nullptr;
    }
}

Flow::Flow(const Function& function) {
    const std::vector<Statement>& statements = function.statements;
    std::vector<std::size_t> starts = {0, statements.size()};
    for (std::size_t i = 0; i < statements.size(); ++i) {
        if (is_branch(statements[i]) || ends_function(statements[i])) starts.push_back(i + 1);
        if (!is_branch(statements[i])) continue;
        for (const std::size_t start : destinations_of(function, statements[i])) {
            starts.push_back(start);
        }
    }
    std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());

    for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
        Passage& passage = passages.emplace_back(Passage{starts[i], starts[i + 1]});
        const Statement& last = statements[passage.end - 1];
        passage.falls_through = is_branch(last) ? !last.guard.empty() : !ends_function(last);
        if (!is_branch(last)) continue;
        for (const std::size_t start : destinations_of(function, last)) {
            passage.targets.push_back(std::ranges::lower_bound(starts, start) - starts.begin());
        }
    }
    passages.push_back({statements.size(), statements.size(), {}, false});
    Sorter(*this).place_from({0});
}

}  // namespace warpbook::detail::ptx
