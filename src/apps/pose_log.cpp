#include "apps/pose_log.hpp"

#include "apps/console.hpp"
#include "base/text.hpp"
#include "formats/files.hpp"

namespace troupe::apps {
namespace {

constexpr std::size_t largestPoseFile = 128 * formats::mebibyte;

bool mayReplaceWithPoses(const std::string& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return true;
    const Result<std::string> old = formats::readText(file, largestPoseFile);
    return old && (old->empty() || old->starts_with(tools::posesHeading));
}

} // namespace

std::vector<Flag> PoseLog::flags() {
    return {{"--poses", "FILE", "Write every part's turn and every carried prop's place, frame by frame"},
            {"--oracle", "FILE", "Compare the run with a file that --poses wrote"},
            {"--turn-tolerance", "N", "With --oracle: how many 4096ths a quaternion's element may differ by"},
            {"--place-tolerance", "MM", "With --oracle: how many millimetres a coordinate may differ by"},
            {"--skip-frames", "N", "With --oracle: how many opening frames not to compare"}};
}

ExitStatus PoseLog::open(const Arguments& arguments, Millis now) {
    next_ = tools::frameFrom(now);
    tools::Leeway leeway;
    for (const auto& [flag, value] : {std::pair("--turn-tolerance", &leeway.turn),
                                      {"--place-tolerance", &leeway.place},
                                      {"--skip-frames", &leeway.openingFrames}}) {
        const Result<std::uint64_t> given = arguments.whole(flag, 0);
        if (!given) return wrongCall(given.error());
        if (arguments.has(flag) && !arguments.has("--oracle"))
            return wrongCall(failure("", cat(flag, " needs --oracle")));
        *value = *given;
    }
    file_ = arguments.text("--poses");
    if (!mayReplaceWithPoses(file_)) {
        return fault(failure(file_, "this is not a file of poses, so --poses will not replace it",
                             "name another file, or remove this one first"));
    }
    if (!arguments.has("--oracle")) return ExitStatus::Fine;
    const std::string name = arguments.text("--oracle");
    const Result<std::string> text = formats::readText(name, largestPoseFile);
    if (!text) return fault(text.error());
    Result<std::vector<tools::PoseFrame>> frames = tools::parsePoses(*text, name);
    if (!frames) return fault(frames.error());
    oracle_.emplace(std::move(*frames), leeway, name);
    return ExitStatus::Fine;
}

Status PoseLog::take(const world::World& world) {
    ++next_;
    const tools::PoseFrame frame = tools::posesNow(world);
    if (!file_.empty()) tools::appendFrame(text_, frame);
    if (text_.size() > largestPoseFile)
        return failure(file_, "the poses come to more than 128 MiB", "stop the run sooner with --until");
    return oracle_ ? oracle_->check(frame) : Done{};
}

Status PoseLog::close() const {
    if (Status whole = oracle_ ? oracle_->finish() : Done{}; !whole) return whole;
    return file_.empty() ? Done{} : formats::writeFile(file_, text_);
}

} // namespace troupe::apps
