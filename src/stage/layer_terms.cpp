#include "stage/layer_terms.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <set>

namespace troupe::stage {
namespace {

std::vector<LayerTerm> termsOfLayer(std::string_view layer) {
    std::vector<LayerTerm> terms;
    if (lookOfLayer(layer).size() == layer.size()) return terms;
    for (const std::string_view part : split(layer, beforeLayerTerm))
        if (const std::optional<LayerTerm> term = parseLayerTerm(part)) terms.push_back(*term);
    return terms;
}

/// Where a name's value is kept: the owner's own state, else its field, else a global.
struct TermSource {
    script::GlobalId global;
    bool isField = false;
};

TermSource sourceOfTerm(const script::Program& program, script::ThingId owner, std::string_view name) {
    if (const script::GlobalId own = lookUp(program[owner].variables, name)) return {own};
    if (script::findNamed(program.kindOf(owner).fields, name) != nullptr) return {{}, true};
    return {lookUp(program.globalNames, name)};
}

bool termHolds(const script::Runtime& runtime, script::ThingId owner, const LayerTerm& term) {
    const TermSource source = sourceOfTerm(runtime.program, owner, term.name);
    if (!source.global && !source.isField) return true;
    script::Value value = source.isField ? runtime.field(owner, term.name) : runtime.globals[source.global.index];
    if (value.isUndefined()) value = {};
    if (term.test == LayerTerm::Test::Above) return value.isNumber() && value.asNumber() > *parseNumber(term.values);
    const std::string printed = value.asThing() ? runtime.program[value.asThing()].name : runtime.printed(value);
    const auto wanted = split(term.values, '|');
    const auto matches = [&](std::string_view one) { return trim(one) == printed; };
    return std::any_of(wanted.begin(), wanted.end(), matches) == (term.test == LayerTerm::Test::Is);
}

/// The compiler cannot know that the art reads it.
void excuseUnread(Declarations& in, const script::Global& global) {
    const std::string place = describe(in.program.sources.diagnostic(global.position, "").place);
    std::erase_if(in.diagnostics, [&](const Diagnostic& each) {
        return each.message.ends_with("is never read") && describe(each.place) == place;
    });
}

} // namespace

std::optional<LayerTerm> parseLayerTerm(std::string_view text) {
    const std::size_t sign = text.find_first_of("!=>");
    if (sign == std::string_view::npos || text.find(beforeLayerTerm) != std::string_view::npos) return std::nullopt;
    const bool denies = text[sign] == '!';
    if (denies && !text.substr(sign).starts_with("!=")) return std::nullopt;
    const LayerTerm term{trim(text.substr(0, sign)),
                         denies              ? LayerTerm::Test::IsNot
                         : text[sign] == '>' ? LayerTerm::Test::Above
                                             : LayerTerm::Test::Is,
                         trim(text.substr(sign + (denies ? 2 : 1)))};
    if (term.name.empty() || term.name.find(' ') != std::string_view::npos || term.values.empty()) return std::nullopt;
    if (term.test == LayerTerm::Test::Above && !parseNumber(term.values)) return std::nullopt;
    return term;
}

std::shared_ptr<const Depiction> withTermsApplied(const script::Runtime& runtime, script::ThingId owner,
                                                  const Sprite& sprite, const Depiction& depiction) {
    const auto isLeftOut = [&](const Cel& cel) {
        const std::vector<LayerTerm> terms = termsOfLayer(sprite.layers[cel.layer]);
        return !std::all_of(terms.begin(), terms.end(),
                            [&](const auto& term) { return termHolds(runtime, owner, term); });
    };
    if (!owner || std::none_of(depiction.cels.begin(), depiction.cels.end(), isLeftOut)) return nullptr;
    auto shown = std::make_shared<Depiction>(depiction);
    std::erase_if(shown->cels, isLeftOut);
    return shown;
}

void checkLayerTerms(Declarations& in, script::ThingId owner, const Sprite& sprite) {
    std::set<std::string_view> seen;
    for (const std::string& layer : sprite.layers) {
        for (const LayerTerm& term : termsOfLayer(layer)) {
            const TermSource source = sourceOfTerm(in.program, owner, term.name);
            if (!seen.insert(term.name).second) continue;
            if (source.global) excuseUnread(in, in.program[source.global]);
            if (source.global || source.isField) continue;
            in.diagnostics.push_back(in.program.sources.diagnostic(
                in.stated(owner, "sprite")->position,
                cat("a layer of this sprite depends on '", term.name, "', which is not a field, state or global"),
                "the layer always shows", Severity::Warning));
        }
    }
}

} // namespace troupe::stage
