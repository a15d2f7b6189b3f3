#pragma once

#include "script/state/outline_match.hpp"
#include "script/vm/fibers.hpp"

// A frame by name: how a save describes it, and where that is in a story that may have been edited.
namespace troupe::script {

struct SavedFrame {
    struct Local {
        std::string name;
        std::uint32_t depth = 0;
    };

    /// For an `async` block, the function that it is written in.
    std::string function;
    /// Counted from that function's first node.
    std::uint32_t node = 0;
    /// "start" at the start of the node. Otherwise the site: "call", "command", "wait" or "async".
    std::string at;
    /// Which of the node's sites.
    std::uint32_t site = 0;
    std::size_t temporaries = 0;
    /// Outermost first.
    std::vector<Local> locals;
};

[[nodiscard]] SavedFrame describeFrame(const Program& program, const FrameView& frame);
/// The locals in scope, outermost first; or with `withs`, the `with` blocks.
[[nodiscard]] std::vector<SlotId> slotsIn(const Program& program, SlotId scope, bool withs = false);

struct Placement {
    /// Why the frame has no place. Empty when it has one.
    std::string problem;
    FrameView frame;
    /// For each of `slotsIn` the frame's scope, the saved local that it is, or nothing for a new one.
    std::vector<std::optional<std::size_t>> locals;
};

/// Finds saved frames their places in one program.
class FramePlacer {
public:
    /// `outlineOf` gives the packed outline that a function had. `edited` says that the story is not the same.
    FramePlacer(const Program& program, std::function<std::string(const std::string&)> outlineOf, bool edited);

    [[nodiscard]] Placement place(const SavedFrame& saved, bool innermost);
    /// By its name, or by one that it `was`.
    [[nodiscard]] FunctionId functionNamed(std::string_view name) const;

private:
    struct Known {
        bool readable = false;
        /// Null when the function is as it was.
        std::unique_ptr<OutlineMatch> match;
    };

    const Known& outline(const std::string& name, const Function& function);
    [[nodiscard]] const Site* siteFor(const SavedFrame& saved, NodeId node, bool exactly, bool innermost) const;
    void placeLocals(const SavedFrame& saved, Placement& placement) const;

    const Program& program_;
    std::function<std::string(const std::string&)> outlineOf_;
    bool edited_;
    NameMap<FunctionId> formerNames_;
    NameMap<Known> known_;
};

} // namespace troupe::script
