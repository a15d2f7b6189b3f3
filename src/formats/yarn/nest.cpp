#include "formats/yarn/nest.hpp"

#include "base/text.hpp"

namespace troupe::formats::yarn {
namespace {

/// An option takes two of Troupe's 200 levels, and an expression needs some of the rest.
constexpr int deepestBlocks = 64;

bool isRemark(const Statement& statement) {
    return statement.kind == Statement::Blank || statement.kind == Statement::Comment;
}

/// The command that a statement must stand inside, or nothing for one that stands alone.
std::string_view openerOf(Statement::Kind kind) {
    switch (kind) {
    case Statement::ElseIf:
    case Statement::Else:
    case Statement::EndIf: return "<<if>>";
    case Statement::EndOnce: return "<<once>>";
    case Statement::Case:
    case Statement::EndEnum: return "<<enum>>";
    default: return {};
    }
}

class Nester {
public:
    Nester(std::vector<Statement> flat, Report& report)
        : flat_(std::move(flat)), nextReal_(flat_.size() + 1, flat_.size()), report_(report) {
        for (std::size_t i = flat_.size(); i-- > 0;) nextReal_[i] = isRemark(flat_[i]) ? nextReal_[i + 1] : i;
    }

    std::vector<Statement> whole() {
        std::vector<Statement> body = block(0);
        if (at_ < flat_.size()) {
            fail(flat_[at_].spot, cat("this command has no ", openerOf(flat_[at_].kind), " to belong to"));
        }
        return body;
    }

private:
    void fail(Spot spot, std::string message, std::string hint = "") {
        if (!failed_) report_.error(spot, std::move(message), std::move(hint));
        failed_ = true;
        at_ = flat_.size();
    }

    /// The next statement that is not a comment or a blank line, if it is indented at least to `floor`.
    [[nodiscard]] const Statement* upcoming(std::uint32_t floor) const {
        const std::size_t index = nextReal_[at_];
        return index < flat_.size() && flat_[index].indent >= floor ? &flat_[index] : nullptr;
    }

    [[nodiscard]] bool nextIs(Statement::Kind kind, std::uint32_t floor) const {
        const Statement* next = upcoming(floor);
        return next != nullptr && next->kind == kind;
    }

    Statement take() { return std::move(flat_[at_++]); }

    void takeRemarks(std::vector<Statement>& body) {
        while (at_ < nextReal_[at_]) body.push_back(take());
    }

    std::vector<Statement> block(std::uint32_t floor) {
        std::vector<Statement> body;
        if (depth_ > deepestBlocks) {
            fail(flat_[at_ - 1].spot, cat("options and conditions are nested more than ", deepestBlocks, " deep"),
                 "move the inner part to a node of its own, and jump to it");
        }
        ++depth_;
        while (const Statement* next = upcoming(floor)) {
            takeRemarks(body);
            if (!openerOf(next->kind).empty()) break;
            body.push_back(statement(floor));
        }
        while (at_ < nextReal_[at_] && flat_[at_].indent >= floor) body.push_back(take());
        --depth_;
        return body;
    }

    Statement statement(std::uint32_t floor) {
        switch (flat_[at_].kind) {
        case Statement::Option: return arrows(Statement::Choice, floor);
        case Statement::Alternative: return arrows(Statement::LineGroup, floor);
        case Statement::If: return branches(Statement::EndIf, floor);
        case Statement::Once: return branches(Statement::EndOnce, floor);
        case Statement::Enumeration: return enumeration();
        default: return take();
        }
    }

    Statement arrows(Statement::Kind kind, std::uint32_t floor) {
        Statement group{.kind = kind, .spot = flat_[at_].spot};
        const Statement::Kind itemKind = flat_[at_].kind;
        do {
            takeRemarks(group.body);
            Statement item = take();
            if (const Statement* first = upcoming(item.indent + 1)) {
                item.body = block(first->indent);
            } else {
                takeIndentedComments(item);
            }
            group.body.push_back(std::move(item));
        } while (nextIs(itemKind, floor) && flat_[at_].kind != Statement::Blank);
        return group;
    }

    void takeIndentedComments(Statement& item) {
        while (at_ < nextReal_[at_] && flat_[at_].indent > item.indent) {
            if (item.body.empty() && flat_[at_].kind == Statement::Blank) {
                return fail(flat_[at_].spot, "the indented line after an option has no content",
                            "remove the blanks, or write what the option leads to");
            }
            item.body.push_back(take());
        }
    }

    Statement branches(Statement::Kind closer, std::uint32_t floor) {
        Statement whole{.kind = Statement::Branches, .spot = flat_[at_].spot};
        const bool isIf = closer == Statement::EndIf;
        do {
            if (!whole.body.empty() && whole.body.back().kind == Statement::Else) {
                fail(flat_[at_].spot, "no other branch can follow <<else>>");
                return whole;
            }
            whole.body.push_back(take());
            whole.body.back().body = block(floor);
        } while (nextIs(Statement::Else, floor) || (isIf && nextIs(Statement::ElseIf, floor)));

        if (nextIs(closer, floor)) {
            whole.comment = take().comment;
        } else {
            fail(whole.spot, isIf ? "this <<if>> has no <<endif>>" : "this <<once>> has no <<endonce>>",
                 floor > 0 ? "inside an option, it must be closed before the indentation ends" : "");
        }
        return whole;
    }

    Statement enumeration() {
        Statement whole = take();
        for (takeRemarks(whole.body); nextIs(Statement::Case, 0); takeRemarks(whole.body)) whole.body.push_back(take());
        if (!nextIs(Statement::EndEnum, 0)) {
            fail(whole.spot, "this <<enum>> has no <<endenum>> after its cases");
        } else if (Statement end = take(); !end.comment.empty()) {
            end.kind = Statement::Comment;
            whole.body.push_back(std::move(end));
        }
        return whole;
    }

    std::vector<Statement> flat_;
    /// For each index, the first at or after it that is not a remark.
    std::vector<std::size_t> nextReal_;
    Report& report_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool failed_ = false;
};

} // namespace

std::vector<Statement> nest(std::vector<Statement> flat, Report& report) {
    return Nester(std::move(flat), report).whole();
}

} // namespace troupe::formats::yarn
