#pragma once

#include "base/name_map.hpp"
#include "life/words/grammar.hpp"
#include "life/words/letters.hpp"

#include <optional>

namespace troupe::life::words {

/// A concept's place among the story's concepts.
using ConceptIndex = std::uint32_t;

/// A word or phrase of a sentence.
struct Token {
    /// In ascending order.
    std::span<const ConceptIndex> concepts;
    Roles roles = 0;
    Ending ending = Ending::None;
    Spelt::Gap gap = Spelt::Gap::None;
    /// As it was typed, when neither the story nor the grammar knows it.
    std::string_view unknown;
    /// It is a later word of a phrase of the grammar, whose first word has the roles.
    bool follows = false;

    [[nodiscard]] bool is(Roles any) const { return (roles & any) != 0; }
};

/// The words of one locale. Finding a word takes a number of look-ups that depends on its length alone.
class Lexicon {
public:
    explicit Lexicon(const Grammar& grammar);

    enum class Added : std::uint8_t { Yes, Twice, NoLetters, Punctuated };
    /// Concepts must be added in ascending order.
    Added add(std::string_view phrase, ConceptIndex meaning, Roles roles);
    /// Adds to the grammar, whose phrases never hide a story's words.
    void addGrammar(const Grammar::Class& members);
    void addName(std::string_view name);

    /// The tokens point into `text` and into this lexicon.
    [[nodiscard]] std::vector<Token> read(std::string_view text) const;

    /// For each of `count` concepts, those that all of its words carry. That is none when it has no words.
    [[nodiscard]] std::vector<std::vector<ConceptIndex>> implications(std::size_t count) const;

private:
    using WordIndex = std::uint32_t;
    struct Form {
        WordIndex word;
        Ending ending;
    };
    using Forms = std::vector<Form>;
    /// A node of a tree of phrases, with one word on each edge.
    struct Node {
        std::vector<ConceptIndex> concepts;
        Roles roles = 0;
    };
    struct Found {
        const Node* node = nullptr;
        std::size_t length = 0;
        Ending ending = Ending::None;
    };
    static constexpr std::uint32_t storyRoot = 0, grammarRoot = 1;

    [[nodiscard]] std::vector<Spelt> spell(std::string_view text) const;
    Node& nodeFor(std::uint32_t root, std::span<const Spelt> phrase);
    [[nodiscard]] Found longest(std::uint32_t root, std::span<const Spelt> words, std::span<const Forms> forms) const;

    // forms.cpp
    /// The known words that `word` is, or is a form of.
    [[nodiscard]] Forms formsOf(std::string_view word) const;
    [[nodiscard]] Forms formsOfSlip(std::string_view word) const;
    [[nodiscard]] bool isCommon(std::string_view word) const;
    [[nodiscard]] Ending guessEnding(std::string_view word) const;

    Grammar grammar_;
    NameMap<std::string_view> shortForms_, pastForms_;
    NameMap<bool> common_;
    NameMap<WordIndex> words_;
    struct Word {
        std::size_t letters = 0;
        /// Only such a word takes endings, or "notes" would be a form of "not".
        bool inStory = false;
    };
    std::vector<Word> wordFacts_;
    /// The stems of the story's words, so that "card" finds "cards".
    NameMap<std::vector<WordIndex>> stems_;
    std::u32string alphabet_;
    std::size_t longestWord_ = 0;
    std::vector<Node> nodes_{2};
    /// From a node in the high half and a word in the low.
    std::unordered_map<std::uint64_t, std::uint32_t> edges_;
};

} // namespace troupe::life::words
