#include "formats/yarn/read_script.hpp"

#include "base/text.hpp"
#include "formats/yarn/nest.hpp"
#include "formats/yarn/read_expression.hpp"
#include "formats/yarn/read_statement.hpp"

#include <utility>

namespace troupe::formats::yarn {
namespace {

std::uint32_t indentOf(std::string_view line) {
    constexpr std::uint32_t yarnTabWidth = 8;
    std::uint32_t width = 0;
    for (const char c : line.substr(0, line.find_first_not_of(" \t"))) width += c == '\t' ? yarnTabWidth : 1;
    return width;
}

/// These only say where and how Yarn's graph editor draws the node.
bool isLayoutHeader(std::string_view key) {
    return key == "position" || key == "colorID" || key == "color";
}

class ScriptReader {
public:
    ScriptReader(std::uint32_t file, Report& report) : file_(file), report_(report) {}

    Script read() {
        const std::string_view text = report_.files()[file_].text;
        Spot start{file_, 1, 0};
        for (; start.offset < text.size() && report_.wantsErrors(); ++start.line) {
            const std::string_view line = text.substr(start.offset, text.find('\n', start.offset) - start.offset);
            Cursor cursor(line, start, report_);
            readWholeLine(cursor, indentOf(line));
            sound_ = sound_ && !cursor.failed();
            start.offset += static_cast<std::uint32_t>(line.size()) + 1;
        }
        if (inBody_ && sound_) report_.error(node_.spot, "the node has no '===' to end it");
        if (!inBody_ && sound_ && node_.spot.line != 0) {
            report_.error(node_.spot, "the node has no body", "put its lines between '---' and '==='");
        }
        script_.notes = std::move(node_.notes);
        return std::move(script_);
    }

private:
    void readWholeLine(Cursor& cursor, std::uint32_t indent) {
        cursor.skipBlanks();
        if (cursor.done()) {
            cursor.countPart();
            (inBody_ ? flat_ : node_.notes).push_back({.spot = cursor.spot(), .indent = indent});
        }
        // Files that were joined end to end have byte-order marks in the middle.
        for (cursor.accept("\uFEFF"); !cursor.done(); cursor.skipBlanks()) {
            if (!inBody_) {
                readHeaderPart(cursor);
            } else if (cursor.accept("===")) {
                cursor.take(cursor.rest().find_first_not_of('='));
                cursor.accept("\uFEFF");
                endNode();
            } else {
                flat_.push_back(readStatement(cursor));
                flat_.back().indent = indent;
            }
        }
    }

    void endNode() {
        // After a mistake on one line, complaints about the blocks around it would only mislead.
        if (sound_) node_.body = nest(std::move(flat_), report_);
        script_.nodes.push_back(std::exchange(node_, {}));
        flat_.clear();
        inBody_ = false;
        sound_ = true;
    }

    void note(Spot spot, std::string comment) {
        node_.notes.push_back({.kind = Statement::Comment, .spot = spot, .comment = std::move(comment)});
    }

    void readHeaderPart(Cursor& cursor) {
        const Spot spot = cursor.spot();
        cursor.countPart();
        if (cursor.sees("//")) return note(spot, std::string(trim(cursor.take())));
        if (cursor.sees("#")) return note(spot, cat("// ", trim(cursor.take())));
        if (node_.spot.line == 0) node_.spot = spot;
        if (cursor.accept("---")) {
            inBody_ = true;
            if (node_.title.empty() && sound_) cursor.failAt(node_.spot, "the node has no title", "add 'title: Name'");
            return;
        }

        const std::string_view key = cursor.takeName();
        cursor.skipBlanks();
        if (key.empty() || !cursor.accept(":")) {
            if (sound_)
                cursor.failAt(spot, "expected a header such as 'title: Start', or '---' before the node's lines");
            cursor.take();
        } else if (key == "when") {
            readWhen(cursor);
        } else {
            setHeader(cursor, spot, key, trim(cursor.take(cursor.rest().find("//"))));
        }
    }

    void setHeader(Cursor& cursor, Spot spot, std::string_view key, std::string_view value) {
        if (key == "title") {
            if (!node_.title.empty()) cursor.failAt(spot, "the node already has a title");
            node_.title = value;
            node_.spot = spot;
        } else if (key == "subtitle") {
            node_.subtitle = value;
        } else if (key == "tracking") {
            node_.tracked = value != "never";
        } else if (!value.empty() && !isLayoutHeader(key)) {
            note(spot, cat("// ", key, ": ", value));
        }
    }

    void readWhen(Cursor& cursor) {
        node_.grouped = true;
        cursor.skipBlanks();
        if (cursor.acceptWord("once")) {
            node_.once = true;
            cursor.skipBlanks();
            if (cursor.acceptWord("if")) node_.conditions.push_back(readExpression(cursor, "a condition after 'if'"));
        } else if (!cursor.acceptWord("always")) {
            node_.conditions.push_back(readExpression(cursor, "a condition, 'always' or 'once' after 'when:'"));
        }
        cursor.skipBlanks();
        if (!cursor.done() && !cursor.sees("//")) cursor.fail("expected the end of the 'when' header");
    }

    std::uint32_t file_;
    Report& report_;
    Script script_;
    Node node_;
    std::vector<Statement> flat_;
    bool inBody_ = false;
    /// Whether the node has had no mistake so far.
    bool sound_ = true;
};

} // namespace

Script readScript(std::uint32_t file, Report& report) {
    return ScriptReader(file, report).read();
}

} // namespace troupe::formats::yarn
