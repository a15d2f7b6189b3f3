#include "talk/skip.hpp"

#include "talk/close_up.hpp"
#include "talk/speech.hpp"

namespace troupe::talk {
namespace {

/// A speech that goes round for ever would otherwise never let time pass again.
constexpr std::uint32_t mostSkippedLines = 100'000;

} // namespace

bool skip(Talk& talk, bool wholeSpeech) {
    const script::FiberId front = speakingInFront(talk);
    if (!front) return false;
    for (std::size_t i = 0; i < talk.speeches.size();) {
        if (actsFor(talk, talk.speeches[i].fiber, front))
            endSpeech(talk, i, SpeechEnd::Cut);
        else
            ++i;
    }
    stopSkipping(talk);
    if (wholeSpeech) talk.conversation.skipping = front;
    return true;
}

bool skipsLine(Talk& talk, script::FiberId fiber) {
    Conversation& conversation = talk.conversation;
    if (!actsFor(talk, fiber, conversation.skipping)) return false;
    if (++conversation.skipped >= mostSkippedLines) stopSkipping(talk);
    return true;
}

void stopSkipping(Talk& talk) {
    talk.conversation.skipping = {};
    talk.conversation.skipped = 0;
}

} // namespace troupe::talk
