#include "formats/yarn/project_json.hpp"

#include "base/unicode.hpp"

#include <nlohmann/json.hpp>

namespace troupe::formats::yarn {
namespace {

using Json = nlohmann::json;

Json parseLeniently(std::string_view text) {
    return Json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
}

// Yarn's tools have spelled their keys with and without a capital.
const Json& memberOf(const Json& object, std::string_view lowerCaseKey) {
    static const Json absent;
    if (!object.is_object()) return absent;
    for (auto member = object.begin(); member != object.end(); ++member) {
        if (toLower(member.key()) == lowerCaseKey) return *member;
    }
    return absent;
}

std::string textOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

std::vector<std::string> textsOf(const Json& oneOrMany) {
    std::vector<std::string> texts;
    for (const Json& each : oneOrMany) {
        if (each.is_string()) texts.push_back(textOf(each));
    }
    return texts;
}

Type::Kind kindOf(const Json& name) {
    const std::string lower = toLower(textOf(name));
    if (lower == "string") return Type::String;
    if (lower == "bool" || lower == "boolean") return Type::Boolean;
    return lower == "number" || lower == "int" || lower == "float" ? Type::Number : Type::Unknown;
}

void addDefinitions(const Json& list, ByName<Definition>& definitions) {
    for (const Json& entry : list) {
        Definition definition{.result = kindOf(memberOf(entry, "returntype"))};
        if (definition.result == Type::Unknown) definition.result = kindOf(memberOf(memberOf(entry, "return"), "type"));
        for (const Json& parameter : memberOf(entry, "parameters")) {
            definition.parameters.push_back({textOf(memberOf(parameter, "name")), kindOf(memberOf(parameter, "type"))});
        }
        definitions.emplace(textOf(memberOf(entry, "yarnname")), std::move(definition));
    }
}

} // namespace

std::optional<ProjectSettings> readProjectSettings(std::string_view text) {
    const Json project = parseLeniently(text);
    if (!project.is_object()) return std::nullopt;
    ProjectSettings settings{textsOf(memberOf(project, "sourcefiles")), textsOf(memberOf(project, "excludefiles")),
                             textsOf(memberOf(project, "definitions")), textOf(memberOf(project, "baselanguage"))};
    if (settings.sourceFiles.empty()) settings.sourceFiles = {"**/*.yarn"};
    return settings;
}

bool readDefinitions(std::string_view text, Definitions& definitions) {
    const Json file = parseLeniently(text);
    addDefinitions(memberOf(file, "functions"), definitions.functions);
    addDefinitions(memberOf(file, "commands"), definitions.commands);
    return file.is_object();
}

} // namespace troupe::formats::yarn
