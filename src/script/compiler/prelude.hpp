#pragma once

#include <string_view>

namespace troupe::script {

/// The parts of the language that call the story's own functions. They are script, so a fiber can wait, be saved and
/// run out of budget inside them. Saves know their frames by name, like any other.
inline constexpr std::string_view prelude = R"(
function $start(scene) {
    $lets(1 / 0)
    $open()
    goto scene
}
function $lets(limit) {
    for let next = $nextLet(limit); next; next = $nextLet(limit) { next() }
}
function $open() {
    for cast in $casts() { async { send(cast, "open") } }
}
function $available(scene) {
    let test = $availability(scene)
    return !test or test()
}
function $sort(items, before) {
    let count = length(items)
    let from = array(count)
    let into = array(count)
    arrayCopy(items, from, count)
    for let width = 1; width < count; width *= 2 {
        for let low = 0; low < count; low += 2 * width {
            let middle = min(low + width, count)
            let high = min(middle + width, count)
            let i = low
            let j = middle
            for let k = low; k < high; k += 1 {
                if i < middle and (j >= high or !before(from[j], from[i])) { into[k] = from[i]; i += 1 }
                else { into[k] = from[j]; j += 1 }
            }
        }
        let merged = into
        into = from
        from = merged
    }
    arrayCopy(from, items, count)
    return items
}
)";

} // namespace troupe::script
