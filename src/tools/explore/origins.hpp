#pragma once

#include "tools/explore/flow.hpp"

#include <deque>

namespace troupe::tools::explore {

/// One place that a register's value may have come from.
struct Origin {
    enum class Kind : std::uint8_t {
        Unknown,
        Constant,
        /// `global` plus `offset`.
        Read,
        /// `global` minus `other`, plus `offset`.
        Difference,
    };
    Kind kind = Kind::Unknown;
    /// Other code may have run since the global was read.
    bool stale = false;
    Variable global = 0;
    Variable other = 0;
    std::int64_t offset = 0;
    std::uint64_t bits = Value::undefined().bits();

    /// Undefined for anything but a constant.
    [[nodiscard]] Value constant() const { return Value::fromBits(bits); }
    [[nodiscard]] bool isRead() const { return kind == Kind::Read; }
    auto operator<=>(const Origin&) const = default;
};

/// Names a set of origins.
using OriginSet = std::uint32_t;

/// The sets of origins that registers can have, and what using one of them says about the globals.
class Origins {
public:
    static constexpr OriginSet nothing = 0, unknown = 1;

    Origins(const Program& program, Flow& flow);

    [[nodiscard]] const std::vector<Origin>& operator[](OriginSet set) const { return sets_[set]; }
    OriginSet of(std::vector<Origin> origins);
    OriginSet constant(Value value) { return of({{.kind = Origin::Kind::Constant, .bits = value.bits()}}); }
    OriginSet join(OriginSet a, OriginSet b);
    OriginSet staled(OriginSet set);
    /// Undefined unless the set is one constant.
    [[nodiscard]] Value onlyConstant(OriginSet set) const;

    /// The value goes where it is not followed, so all of it may matter.
    void escape(OriginSet set);
    void escape(const Origin& origin);
    OriginSet arithmetic(Op op, OriginSet left, OriginSet right);
    void compare(OriginSet left, OriginSet right);
    void store(Variable global, OriginSet value);
    void relate(Variable a, Variable b, double handicap);

    /// Stands for the visit count of a scene that is known only when the story runs.
    [[nodiscard]] Variable anyVisits() const { return static_cast<Variable>(flow_.uses.size() - 1); }
    /// Functions and built-in functions that have escaped, for the caller to take.
    std::vector<Value> escapedCallables;

    /// Settles what each use implies for the others, once all the code has been followed.
    void finish();

private:
    void compare(const Origin& subject, const Origin& with);
    std::optional<Origin> combined(Op op, const Origin& left, const Origin& right);

    const Program& program_;
    Flow& flow_;
    std::deque<std::vector<Origin>> sets_;
    std::map<std::vector<Origin>, OriginSet> ids_;
};

} // namespace troupe::tools::explore
