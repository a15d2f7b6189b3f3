#pragma once

#include "base/random.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <functional>

// Edits a script as a writer would, line by line, knowing all the while which line is which.
namespace troupe::testing {

struct ScriptLine {
    /// 0 for a line that an edit added.
    std::size_t id = 0;
    std::string text;
    /// It is one line of dialogue and nothing else.
    bool spoken = false;
};
using Script = std::vector<ScriptLine>;

enum class Edit : std::uint8_t {
    Insert,
    Copy,
    Delete,
    Reword,
    Move,
    AddOption,
    SwapOptions,
    AddLocal,
    AddGlobal,
    MoveFunction,
    Reformat
};
constexpr std::string_view editNames[] = {"insert a line", "copy a line",     "delete a line", "reword a line",
                                          "move a line",   "add an option",   "swap options",  "add a local",
                                          "add a global",  "move a function", "reformat"};

inline std::string textOf(const Script& script) {
    std::string text;
    for (const ScriptLine& line : script) text += line.text + "\n";
    return text;
}

class Editor {
public:
    /// Half of its edits fall within a few lines of `near`.
    Editor(Script script, std::size_t near, Random& random) : main(std::move(script)), near_(near), random_(random) {}

    Script main;
    /// What has been moved to another file.
    Script other;

    /// False when the script has nothing of that kind to edit.
    bool apply(Edit edit) {
        const auto spoken = [](const ScriptLine& line) { return line.spoken; };
        const auto opens = [](std::string_view word) {
            return [word](const ScriptLine& line) {
                return trim(line.text).starts_with(word) && line.text.ends_with('{');
            };
        };
        const auto at =
            edit == Edit::AddOption || edit == Edit::SwapOptions ? pick(opens("choice"))
            : edit == Edit::MoveFunction
                ? pick([&](const ScriptLine& line) { return opens("scene ")(line) || opens("function ")(line); })
                : pick(spoken);
        if (at == main.end()) return false;
        const auto beside = at + static_cast<std::ptrdiff_t>(random_.below(2));
        switch (edit) {
        case Edit::Insert: main.insert(beside, {0, "\"Something new.\""}); break;
        case Edit::Copy: main.insert(beside, {0, std::string(withoutTags(pick(isNarration(at))->text))}); break;
        case Edit::Delete: main.erase(at); break;
        case Edit::Reword: at->text.insert(at->text.rfind('"'), " Truly."); break;
        case Edit::Move: moveWithinRun(at); break;
        case Edit::AddOption: main.insert(at + 1, {0, R"(option "Something else." { "So be it." })"}); break;
        case Edit::SwapOptions: return swapOptions(at + 1);
        case Edit::AddLocal:
            main.insert(main.insert(at + 1, {0, "assert(addedLocal == 3)"}) - 1, {0, "let addedLocal = 3"});
            break;
        case Edit::AddGlobal: main.insert(main.begin(), {0, "let addedGlobal = [1 + 1]"}); break;
        case Edit::MoveFunction:
            other.assign(at, endOfBlock(at));
            main.erase(at, endOfBlock(at));
            main.insert(main.begin(), {0, "import \"other.troupe\""});
            break;
        case Edit::Reformat: reformat(); break;
        }
        return true;
    }

private:
    static std::string_view withoutTags(std::string_view line) { return line.substr(0, line.rfind('"') + 1); }

    /// A line that can be copied beside `at`: that one, or any that names no variable.
    [[nodiscard]] static std::function<bool(const ScriptLine&)> isNarration(Script::iterator at) {
        return [id = at->id](const ScriptLine& line) {
            return line.id == id ||
                   (line.spoken && trim(line.text).starts_with('"') && line.text.find('[') == std::string::npos);
        };
    }

    Script::iterator pick(const std::function<bool(const ScriptLine&)>& suits) {
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < main.size(); ++i)
            if (suits(main[i])) found.push_back(i);
        if (found.empty()) return main.end();
        const auto distance = [&](std::size_t i) { return std::max(i, near_) - std::min(i, near_); };
        std::stable_sort(found.begin(), found.end(),
                         [&](std::size_t a, std::size_t b) { return distance(a) < distance(b); });
        return main.begin() +
               static_cast<std::ptrdiff_t>(
                   found[random_.below(random_.below(2) == 0 ? found.size() : std::min<std::size_t>(found.size(), 3))]);
    }

    Script::iterator endOfBlock(Script::iterator line) {
        std::ptrdiff_t open = 0;
        do {
            open += std::count(line->text.begin(), line->text.end(), '{') -
                    std::count(line->text.begin(), line->text.end(), '}');
        } while (++line != main.end() && open > 0);
        return line;
    }

    void moveWithinRun(Script::iterator at) {
        auto first = at;
        auto last = at;
        while (first != main.begin() && first[-1].spoken) --first;
        while (last + 1 != main.end() && last[1].spoken) ++last;
        const auto to = first + static_cast<std::ptrdiff_t>(random_.below(static_cast<std::size_t>(last - first) + 1));
        if (to < at) std::rotate(to, at, at + 1);
        if (to > at) std::rotate(at, at + 1, to + 1);
    }

    bool swapOptions(Script::iterator first) {
        const auto second = endOfBlock(first);
        if (!trim(first->text).starts_with("option") || !trim(second->text).starts_with("option")) return false;
        std::rotate(first, second, endOfBlock(second));
        return true;
    }

    void reformat() {
        Script spread;
        for (ScriptLine& line : main) {
            const bool opensBlock = line.text.ends_with(" {") && line.text.find("//") == std::string::npos;
            spread.push_back(
                {line.id, cat("\t", trim(opensBlock ? line.text.substr(0, line.text.size() - 1) : line.text))});
            spread.push_back({0, opensBlock ? "{" : random_.below(2) == 0 ? "// A note." : ""});
        }
        main = std::move(spread);
    }

    std::size_t near_;
    Random& random_;
};

} // namespace troupe::testing
