#include "formats/story/folder_assets.hpp"

#include "formats/story/media.hpp"
#include "formats/strings/load_strings.hpp"
#include "formats/strings/voice_status.hpp"

namespace troupe::formats {

void FolderAssets::addStrings(world::Story& story, Diagnostics& found) {
    loadStrings(story, folder_, thorough_, found, named_);
}

void FolderAssets::addMedia(world::Story& story, Diagnostics& found) {
    story.media = loadMedia(folder_, *story.program, found);
    if (!thorough_) return;
    checkMedia(folder_, *story.program, story.media, found);
    VoiceStatus(story, folder_, {}).warnOfUnvoiced(found);
}

void FolderAssets::addFilesNamed(std::vector<std::filesystem::path>& files) const {
    files.insert(files.end(), named_.begin(), named_.end());
    files.insert(files.end(), art_.filesNamed().begin(), art_.filesNamed().end());
}

} // namespace troupe::formats
