#pragma once

#include "screenplay/voices.hpp"
#include "script/ids.hpp"
#include "talk/puppet.hpp"

namespace troupe::talk {

/// What conversations take from a story's folder. It never changes, so any number of worlds can share it.
struct Media {
    screenplay::Voices voices;
    /// The locale that the story is written in, whose voices stand in for those that another lacks.
    std::string sourceLocale = "en";
    /// Each is there once, however many characters are in it.
    std::vector<Puppet> puppets;
    std::map<script::ThingId, std::size_t> puppetOfCharacter;
    /// What overlays can show, by `imageKey`.
    std::map<std::string, stage::Image> images;

    [[nodiscard]] const Puppet* puppetOf(script::ThingId character) const {
        const auto found = puppetOfCharacter.find(character);
        return found == puppetOfCharacter.end() ? nullptr : &puppets[found->second];
    }
};

/// A file's name in lower case and with forward slashes.
[[nodiscard]] std::string imageKey(std::string_view name);

} // namespace troupe::talk
