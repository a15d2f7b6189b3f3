#pragma once

#include "base/random.hpp"
#include "base/text.hpp"

#include <utility>

namespace troupe::testing {

/// Writes a story that compiles and ends, from a seed. Its variables hold numbers, so that few runs stop at an error.
class StoryWriter {
public:
    explicit StoryWriter(std::uint64_t seed) : random_{seed} {}

    std::string story() {
        std::string text = "struct Pair { a, b }\nstruct Other { b, a }\ncharacter Mara { let trust = 1 }\n"
                           "let g0 = 1\nlet g1 = 2 + g0\nlet items = [1, 2, 3]\nlet pair = Pair(4, 5)\n"
                           "let table = map()\nlet log = \"\"\nfunction less(x, y) { return x < y }\n";
        for (; functions_ < 3; ++functions_) {
            locals_ = {{"p", true}, {"q", true}};
            text += cat("function f", functions_, "(p, q) {\n");
            text += block(2);
            text += cat("\nreturn ", number(2), "\n}\n");
        }
        locals_.clear();
        text += block(3);
        return text + "\nwait 30\nprint [g0, g1, items, pair, table, log, Mara.trust]\nstory.end()\n";
    }

private:
    struct Local {
        std::string name;
        bool assignable = false;
    };

    std::size_t below(std::size_t count) { return random_.below(count); }
    std::string oneOf(std::initializer_list<const char*> texts) { return texts.begin()[below(texts.size())]; }

    /// Fills in a pattern from left to right, as the order of a call's arguments differs between compilers. `N` is a
    /// number, `C` a condition, `V` a variable to assign, `O` an operator, `R` a comparison and `B` a block.
    std::string fill(std::string_view pattern, int depth) {
        std::string text;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            if (pattern[i] != '$') {
                text += pattern[i];
                continue;
            }
            switch (pattern[++i]) {
            case 'N': text += number(std::min(depth, 3) - 1); break;
            case 'C': text += condition(std::min(depth, 3) - 1); break;
            case 'V': text += variable(true); break;
            case 'O': text += oneOf({"+", "+", "-", "-", "*", "%"}); break;
            case 'R': text += oneOf({"<", "<=", ">", ">=", "==", "!="}); break;
            default: text += block(depth - 1);
            }
        }
        return text;
    }

    std::string variable(bool assigned) {
        if (!locals_.empty() && below(4) > 0)
            if (const Local& local = locals_[below(locals_.size())]; local.assignable || !assigned) return local.name;
        return oneOf({"g0", "g1", "items[0]", "items[2]", "pair.a", "pair.b", "Mara.trust"});
    }

    std::string number(int depth) {
        if (below(6000) == 0) return oneOf({"null", "\"text\"", "items[9]"});
        if (depth <= 0) return below(3) > 0 ? variable(false) : oneOf({"1", "2", "3", "7", "0.5", "-4", "10"});
        if (functions_ > 0 && below(25) == 0) return fill(cat("f", below(functions_), "($N, $N)"), depth);
        return fill(oneOf({"$N", "$N $O $N", "($N $O $N $O $N)", "($N) / 2", "-($N)", "($V = $N)", "($V += $N)",
                           "($C and $N or $N)", "floor($N)", "max($N, $N)", "sqrt(abs($N))", "[$N, $N][1]",
                           "Other($N, $N).a", "length(\"\" + $V + items + ($N))", "(table[1] or $N)",
                           "random([$N, $N, 3])", "sort([$N, $N, 0], less)[0]"}),
                    depth);
    }

    std::string condition(int depth) {
        return fill(depth <= 0 ? "$N $R $N"
                               : oneOf({"$N $R $N", "!($C)", "($C and $C)", "($C or $C)", "($C or $C and $C)",
                                        "(($C) == ($C))", "has(table, 2)", "random() < 0.5"}),
                    depth);
    }

    std::string loop(int depth) {
        const std::string name = cat("v", names_++);
        const std::string head = oneOf({"for let @ = 0; @ < 2; @ += 1", "for let @ = 2; @ > 0; @ -= 1",
                                        "for let @ = 1; @ <= 2; @ *= 2", "for let @ = 1; @ < length(items); @ += 1",
                                        "let @n = 2; for let @ = 0; @ < @n; @ += 1", "for @ in [5, 6]"});
        locals_.push_back({name});
        const bool outer = std::exchange(inLoop_, true);
        const std::string body = block(depth - 1);
        inLoop_ = outer;
        locals_.pop_back();
        return cat(replaceAll(head, "@", name), " ", body);
    }

    std::string fiber(int depth) {
        const std::vector<Local> outerLocals = locals_;
        const bool outer = std::exchange(inLoop_, false);
        for (Local& local : locals_) local.assignable = false;
        std::string text = fill(oneOf({"async $B", "async $B", "async $B.join()", "async $B.stop()"}), depth);
        inLoop_ = outer;
        locals_ = outerLocals;
        return text;
    }

    std::string statement(int depth) {
        const std::size_t kind = below(depth > 0 ? 12 : 7);
        if (kind < 2) {
            const std::string value = number(2);
            locals_.push_back({cat("v", names_++), true});
            return cat("let ", locals_.back().name, " = ", value);
        }
        if (kind == 2 && inLoop_) return fill(oneOf({"if $C { break }", "if $C { continue }"}), 1);
        if (kind < 7)
            return fill(oneOf({"$V = $N", "$V -= $N", "$V *= $N", "print $N", "print [$C, $N]", "wait 0", "wait 0.07",
                               "table[1] = $N", "table[2] = $N", "remove(table, 2)", "log = \"<\" + $V + \">\" + $V",
                               "pair = Other($N, $N)", "items = [$N, $N, $N]", "Mara \"It is [$V] or [$V].\""}),
                        3);
        if (kind == 7 || kind == 8) return loop(depth);
        if (kind == 9) return fiber(depth);
        return fill(oneOf({"if $C $B", "if $C $B else if $C $B else $B", "once $B else $B",
                           "pick { case if $C $B; case once $B; else $B }",
                           "choice { option \"[$V]\" if $C $B; option \"b\" once $B; cancel $B }"}),
                    depth);
    }

    std::string block(int depth) {
        const std::size_t outer = locals_.size();
        std::string text = "{\n";
        for (std::size_t count = 1 + below(3) + static_cast<std::size_t>(depth); count > 0; --count)
            text += statement(depth) + "\n";
        locals_.resize(outer);
        return text + "}";
    }

    Random random_;
    std::vector<Local> locals_;
    std::size_t functions_ = 0;
    std::size_t names_ = 0;
    bool inLoop_ = false;
};

} // namespace troupe::testing
