#include "formats/model/folder_models.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "formats/files.hpp"
#include "formats/model/fit.hpp"
#include "formats/stand_ins/stand_ins.hpp"

namespace troupe::formats {

Result<rig::Model> FolderModels::model(std::string_view name) {
    std::string standIns;
    for (const draft::StandInModel& standIn : draft::standInModels) {
        if (toLower(name) == standIn.name) return fit(standIn.make());
        standIns += cat(standIns.empty() ? "" : ", ", standIn.name);
    }
    const Result<std::filesystem::path> file = findInside(folder_, name);
    notes.files.push_back(file ? *file : folder_ / std::filesystem::path(name).relative_path());
    if (file && std::filesystem::is_regular_file(*file)) return readGltf(folder_, *file, notes);
    Diagnostic missing = file ? failure("", cat("'", name, "' is not a file")) : file.error();
    if (name.find('.') == std::string_view::npos) missing.hint = cat("name a .gltf or .glb file, or one of ", standIns);
    return missing;
}

} // namespace troupe::formats
