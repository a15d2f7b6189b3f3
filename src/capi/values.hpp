#pragma once

#include "base/data.hpp"
#include "base/result.hpp"

#include <troupe.h>

// Values on their way in and out.
namespace troupe::capi {

/// These bound the stack and the time that a host's value can take, even one that contains itself.
constexpr std::size_t deepestValue = 64;
constexpr std::size_t mostValueParts = 1'000'000;

/// Keeps data, and the same as `TroupeValue`s that point into it.
class ValueTree {
public:
    const TroupeValue* hold(Data data);

private:
    void fill(TroupeValue& value, const Data& data);

    Data data_;
    std::vector<TroupeValue> values_;
};

[[nodiscard]] Result<Data> toData(const TroupeValue* value);

/// json.cpp: reads RFC 8259. `text` is UTF-8. `depth` and `partsLeft` are those of the value that it is a part of.
[[nodiscard]] Result<Data> parseJson(std::string_view text, std::size_t depth, std::size_t& partsLeft);

} // namespace troupe::capi
