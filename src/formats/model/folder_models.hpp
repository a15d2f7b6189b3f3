#pragma once

#include "formats/gltf/gltf.hpp"

namespace troupe::formats {

/// The glTF files in a story's folder, and the stand-in models.
class FolderModels final : public rig::ModelSource {
public:
    explicit FolderModels(const std::filesystem::path& folder) : folder_(folder.empty() ? "." : folder) {}

    Result<rig::Model> model(std::string_view name) override;

    /// Its files include the models' own.
    ModelNotes notes;

private:
    std::filesystem::path folder_;
};

} // namespace troupe::formats
