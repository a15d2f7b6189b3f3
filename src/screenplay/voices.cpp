#include "screenplay/voices.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace troupe::screenplay {
namespace {

std::string voiceKey(std::string_view locale, std::string_view stem) {
    return toLower(cat(replaceAll(locale, "_", "-"), '/', stem));
}

} // namespace

std::string_view Voice::locale() const {
    const std::string_view inside = std::string_view(file).substr(file.find('/') + 1);
    return inside.substr(0, inside.find('/'));
}

Voice& Voices::entry(std::string_view locale, std::string_view stem) {
    return voices_[voiceKey(locale, stem)];
}

const Voice* Voices::findExact(std::string_view locale, std::string_view id, std::string_view gender) const {
    if (voices_.empty()) return nullptr;
    auto found = voices_.find(voiceKey(locale, cat(id, '.', gender)));
    if (found == voices_.end()) found = voices_.find(voiceKey(locale, id));
    return found == voices_.end() ? nullptr : &found->second;
}

const Voice* Voices::find(std::string_view locale, std::string_view sourceLocale, std::string_view id,
                          std::string_view gender) const {
    for (std::string_view wanted : {locale, sourceLocale}) {
        while (!wanted.empty()) {
            if (const Voice* voice = findExact(wanted, id, gender)) return voice;
            const std::size_t dash = wanted.find_last_of("-_");
            wanted = wanted.substr(0, dash == std::string_view::npos ? 0 : dash);
        }
    }
    return nullptr;
}

} // namespace troupe::screenplay
