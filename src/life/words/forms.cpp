// From a word as it was typed to the words that a lexicon knows: endings, and slips of one letter.
#include "life/words/lexicon.hpp"

#include "base/utf8.hpp"

#include <algorithm>

namespace troupe::life::words {
namespace {

std::string encoded(std::u32string_view letters) {
    std::string text;
    for (const char32_t c : letters) appendCodePoint(text, c);
    return text;
}

/// "pleeeease" with no run longer than `most`.
std::u32string shortened(std::u32string_view letters, std::size_t most) {
    std::u32string kept;
    for (std::size_t at = 0; at < letters.size();) {
        const std::size_t run = std::min(letters.find_first_not_of(letters[at], at), letters.size()) - at;
        kept.append(run > 2 ? most : run, letters[at]);
        at += run;
    }
    return kept;
}

} // namespace

Lexicon::Forms Lexicon::formsOf(std::string_view word) const {
    Forms forms;
    const auto offer = [&](WordIndex index, Ending ending) {
        if (std::none_of(forms.begin(), forms.end(), [&](const Form& form) { return form.word == index; }))
            forms.push_back({index, ending});
    };
    const auto offerRoot = [&](std::string_view root, Ending ending) {
        if (const auto found = words_.find(root); found != words_.end() && wordFacts_[found->second].inStory)
            offer(found->second, ending);
    };
    const auto offerStem = [&](std::string_view stem) {
        if (const auto found = stems_.find(stem); found != stems_.end())
            for (const WordIndex index : found->second) offer(index, Ending::Other);
    };
    if (const auto found = words_.find(word); found != words_.end()) offer(found->second, Ending::None);
    offerRoot(lookUp(pastForms_, word), Ending::Past);
    const std::vector<Root> roots = rootsOf(grammar_, word);
    for (const Root& root : roots) offerRoot(root.word, root.ending);
    if (forms.empty()) offerStem(word);
    for (const Root& root : roots)
        if (root.ending == Ending::Other) offerStem(root.word);
    return forms;
}

bool Lexicon::isCommon(std::string_view word) const {
    const std::vector<Root> roots = rootsOf(grammar_, word);
    return common_.contains(word) || pastForms_.contains(word) ||
           std::any_of(roots.begin(), roots.end(),
                       [&](const Root& root) { return !word.ends_with("in") && common_.contains(root.word); });
}

Ending Lexicon::guessEnding(std::string_view word) const {
    if (pastForms_.contains(word)) return Ending::Past;
    const std::vector<Root> roots = rootsOf(grammar_, word);
    return roots.empty() || word.ends_with("in") ? Ending::None : roots.front().ending;
}

Lexicon::Forms Lexicon::formsOfSlip(std::string_view word) const {
    // The shorter a word, the likelier that a change makes another real one. Swapping and doubling seldom do.
    constexpr std::size_t leastForSwap = 4, leastForAny = 5, leastForFirstLetter = 6, longestEnding = 6;
    if (isCommon(word)) return {};
    std::u32string typed;
    for (std::size_t at = 0; at < word.size();) typed += nextCodePoint(word, at);
    if (std::any_of(typed.begin(), typed.end(), [](char32_t c) { return c >= '0' && c <= '9'; })) return {};

    Forms forms;
    const auto mends = [&](const std::u32string& meant, std::size_t least) {
        forms = formsOf(encoded(meant));
        std::erase_if(forms, [&](const Form& form) { return wordFacts_[form.word].letters < least; });
        return !forms.empty();
    };
    for (const std::size_t most : {2, 1})
        if (const std::u32string calm = shortened(typed, most); calm != typed && mends(calm, 1)) return forms;
    if (typed.size() < leastForSwap || typed.size() > longestWord_ + longestEnding) return {};

    const auto edited = [&](std::size_t at, std::size_t removed, std::u32string_view added) {
        return std::u32string(typed).replace(at, removed, added);
    };
    const auto leastAt = [&](std::size_t at) { return at == 0 ? leastForFirstLetter : leastForAny; };
    for (std::size_t at = 0; at + 1 < typed.size(); ++at) {
        const std::u32string swapped{typed[at + 1], typed[at]};
        if (mends(typed[at] == typed[at + 1] ? edited(at, 1, U"") : edited(at, 2, swapped), leastForSwap)) return forms;
    }
    for (std::size_t at = 0; at <= typed.size(); ++at)
        for (const char32_t c : alphabet_)
            if (mends(edited(at, 0, {&c, 1}), leastAt(at))) return forms;
    for (std::size_t at = 0; at < typed.size(); ++at)
        if (mends(edited(at, 1, U""), leastAt(at))) return forms;
    for (std::size_t at = 0; at < typed.size(); ++at)
        for (const char32_t c : alphabet_)
            if (mends(edited(at, 1, {&c, 1}), leastAt(at))) return forms;
    return {};
}

} // namespace troupe::life::words
