#include "formats/art/json_tree.hpp"

#include "base/text.hpp"
#include "formats/art/image.hpp"

#include <nlohmann/json.hpp>

namespace troupe::formats {
namespace {

/// Takes the parser's events, so that members keep their order and no second tree is built.
class TreeBuilder {
public:
    explicit TreeBuilder(pugi::xml_node root) : open_{{root, "root"}} {}

    std::size_t errorOffset = 0;

    bool null() { return true; }
    bool boolean(bool value) { return put(value ? "1" : "0"); }
    bool number_integer(std::int64_t value) { return put(cat(value)); }
    bool number_unsigned(std::uint64_t value) { return put(cat(value)); }
    bool number_float(double value, const std::string&) { return put(cat(value)); }
    bool string(const std::string& value) { return put(value); }
    bool binary(const nlohmann::json::binary_t&) { return false; }
    bool key(const std::string& name) {
        open_.back().key = name;
        return true;
    }
    bool start_object(std::size_t) {
        open_.push_back({open_.back().node.append_child(open_.back().key.c_str())});
        return true;
    }
    bool end_object() {
        open_.pop_back();
        return true;
    }
    bool start_array(std::size_t) {
        open_.push_back({open_.back().node, open_.back().key, true});
        return true;
    }
    bool end_array() {
        const std::string list = std::move(open_.back().list);
        open_.pop_back();
        return list.empty() || put(list);
    }
    bool parse_error(std::size_t offset, const std::string&, const nlohmann::json::exception&) {
        errorOffset = offset;
        return false;
    }

private:
    struct Level {
        pugi::xml_node node;
        std::string key;
        bool array = false;
        std::string list;
    };

    bool put(const std::string& value) {
        Level& level = open_.back();
        if (level.array) {
            level.list.append(level.list.empty() ? "" : ",").append(value);
        } else {
            level.node.append_attribute(level.key.c_str()).set_value(value.c_str());
        }
        return true;
    }

    std::vector<Level> open_;
};

} // namespace

Status readTree(const std::filesystem::path& file, pugi::xml_document& tree) {
    const Result<std::string> text = readText(file, largestArtFile);
    if (!text) return text.error();
    const auto damagedAt = [&](std::size_t offset, std::string_view reason) {
        Diagnostic error = damaged(file, reason);
        error.place = diagnosticAt(file.string(), *text, std::min(offset, text->size()), "").place;
        return error;
    };
    if (trim(*text).starts_with('{')) {
        TreeBuilder builder(tree);
        if (nlohmann::json::sax_parse(*text, &builder)) return Done{};
        return damagedAt(builder.errorOffset, "it is not valid JSON");
    }
    const auto parsed = tree.load_buffer(text->data(), text->size(), pugi::parse_default, pugi::encoding_utf8);
    return parsed ? Status(Done{}) : damagedAt(parsed.offset, parsed.description());
}

} // namespace troupe::formats
