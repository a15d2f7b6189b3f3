#pragma once

#include "life/words/lexicon.hpp"

namespace troupe::life::words {

/// A run of tokens that either asks or does not. A rule's words all come from one.
struct Clause {
    enum class Mood : std::uint8_t {
        Request,
        /// "The dog…": a remark, unless it goes on "…needs feeding".
        Topic,
        Remark,
        /// "…before you go to bed": a remark that does not reach past an "and".
        Aside,
        Question,
    };
    std::size_t first = 0;
    std::size_t end = 0;
    Mood mood = Mood::Request;
    /// The tokens that say no to it, which may lie in an earlier clause.
    std::vector<std::size_t> refusers;
    /// It follows an "and".
    bool joined = false;
    /// It takes back whatever was asked before it.
    bool cancels = false;
    /// `role::before` or `role::after`, for an aside that is to be done too, as in "…after you eat".
    Roles timing = 0;
};

[[nodiscard]] std::vector<Clause> clausesOf(std::span<const Token> tokens);

/// A verb as an order has it, with no ending.
[[nodiscard]] inline bool isOrder(const Token& token) {
    return token.is(role::verb) && token.ending == Ending::None;
}

} // namespace troupe::life::words
