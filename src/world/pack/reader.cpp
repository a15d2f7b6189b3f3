#include "world/pack/reader.hpp"

#include "base/text.hpp"

namespace troupe::world::pack {

namespace {

/// A small file has no honest need of a lot of memory, however plain its pictures are.
std::uint64_t fairShareOf(const Pack& pack) {
    constexpr std::uint64_t forAnyPack = std::uint64_t{512} << 20, forEachByte = 4096;
    std::uint64_t share = forAnyPack;
    for (const PackSection& section : pack.sections()) share += forEachByte * section.stored.size();
    return share;
}

} // namespace

Diagnostic damaged(const std::string& file, std::string_view reason) {
    return failure(file, cat("the pack is damaged: ", reason), "copy or build it again");
}

std::string titleOf(std::string_view kind, std::string_view name) {
    return cat("the section '", kind, name.empty() ? "" : " ", name, "'");
}

Reader::Reader(const Pack& pack, std::uint64_t mostBytes)
    : pack_(pack), allowed_(std::min(mostBytes, fairShareOf(pack))), allowance_{allowed_} {}

Result<std::string> Reader::contents(std::string_view kind, std::string_view name, std::uint64_t growth) {
    const PackSection* section = pack_.find(kind, name);
    if (section == nullptr) return damaged(pack_.file(), titleOf(kind, name) + " is missing");
    if (!allowance_.take(section->size, growth)) return refusal(kind, name);
    return pack_.contents(*section);
}

Diagnostic Reader::refusal(std::string_view kind, std::string_view name) const {
    if (!allowance_.spent) return damaged(pack_.file(), titleOf(kind, name) + " makes no sense");
    return failure(pack_.file(), cat("with ", titleOf(kind, name), ", the pack would take more than ", allowed_ >> 20,
                                     " MiB of memory"));
}

} // namespace troupe::world::pack
