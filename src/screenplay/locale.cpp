#include "screenplay/locale.hpp"

#include "script/archive.hpp"

namespace troupe::screenplay {

void Locale::startIn(std::string_view locale) {
    change(locale);
    first_ = language_.locale;
}

void Locale::describe(script::Archive& archive) {
    std::string first = first_;
    std::string present = language_.locale;
    archive.ambient([&] { archive.field("first", first); });
    archive.field("locale", present);
    // A player who starts the game in another language wants the old saves in that one too.
    if (archive.reading() && first == first_ && present != language_.locale) change(present);
}

} // namespace troupe::screenplay
