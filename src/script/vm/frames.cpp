#include "script/vm/fibers.hpp"

#include <algorithm>

namespace troupe::script {

std::vector<FrameView> framesOf(const Program& program, const Fiber& fiber) {
    std::vector<FrameView> frames(fiber.depth);
    frames.back() = {fiber.base, fiber.next, fiber.atNode ? nullptr : program.siteAt(fiber.next - 1)};
    for (std::size_t i = frames.size() - 1; i > 0; --i) {
        const Value link = fiber.stack[frames[i].base - 1];
        const Address next = returnAddress(link);
        // A caller whose call was edited away goes on at a node, and lies further below than any call would put it.
        const bool called = program.code[next - 1].a + 1 == linkDistance(link);
        frames[i - 1] = {frames[i].base - linkDistance(link), next, called ? program.siteAt(next - 1) : nullptr};
    }
    return frames;
}

NodeId nodeOf(const Program& program, const FrameView& frame) {
    if (frame.site) return frame.site->node;
    const Instruction& before = program.code[frame.next - 1];
    return before.op == Op::Function ? program.functions[before.c].firstNode : program.nodeAt(frame.next);
}

SlotId scopeOf(const Program& program, const FrameView& frame) {
    return frame.site ? frame.site->scope : program[nodeOf(program, frame)].scope;
}

void layOutFrames(Runtime& runtime, Fiber& fiber, std::span<FrameView> frames) {
    const Program& program = runtime.program;
    Value link = frameLink(0, 0);
    fiber.base = 1;
    for (FrameView& frame : frames) {
        const std::uint32_t size = program[program.functionAt(frame.next - 1)].frameSize;
        frame.base = fiber.base += linkDistance(link);
        growStack(runtime, fiber, frame.base + size);
        fiber.stack[frame.base - 1] = link;
        link = frameLink(frame.next, frame.site ? program.code[frame.next - 1].a + 1 : size + 2);
    }
    fiber.next = frames.back().next;
    fiber.atNode = !frames.back().site;
    fiber.depth = static_cast<std::uint32_t>(frames.size());
}

std::vector<StackEntry> Runtime::stackOf(FiberId id) const {
    std::vector<StackEntry> stack;
    if (!isAlive(id)) return stack;
    const Fiber& fiber = fibers[id.index];
    const std::vector<FrameView> frames = framesOf(program, fiber);
    for (std::size_t i = frames.size(); i-- > 0;) {
        const Function& function = program[program.functionAt(frames[i].next - 1)];
        if (function.name.starts_with('$')) continue;
        // A fiber that has just failed is at neither a site nor a node.
        const bool atNode = i + 1 == frames.size() ? fiber.atNode : !frames[i].site;
        stack.push_back({(function.role == Function::Role::Async ? "async in " : "") + function.name,
                         program.positions[frames[i].next - (atNode ? 0 : 1)]});
    }
    return stack;
}

} // namespace troupe::script
