#pragma once

#include "formats/yarn/import.hpp"
#include "formats/yarn/syntax.hpp"

namespace troupe::formats::yarn {

/// Gathers diagnostics. It keeps only the first hundred of each severity, as placing one reads through its file.
class Report {
public:
    explicit Report(const std::vector<YarnFile>& files) : files_(files) {}

    void error(Spot spot, std::string message, std::string hint = "");
    void warn(Spot spot, std::string message, std::string hint = "");

    /// Counts one more statement or value. False, with an error the first time, once the project has too many.
    [[nodiscard]] bool admitPart(Spot spot);

    [[nodiscard]] bool failed() const { return errors_ > 0; }
    [[nodiscard]] bool wantsErrors() const { return errors_ < mostOfEachSeverity && parts_ <= mostParts; }
    [[nodiscard]] bool wantsWarnings() const { return warnings_ < mostOfEachSeverity; }

    /// The file and line, without a column.
    [[nodiscard]] Place placeOf(Spot spot) const;
    [[nodiscard]] const std::vector<YarnFile>& files() const { return files_; }

    /// In the order of the files and their lines.
    [[nodiscard]] Diagnostics take();

private:
    static constexpr std::size_t mostOfEachSeverity = 100;
    /// Holds the memory for the largest project to about a gigabyte.
    static constexpr std::size_t mostParts = 1'000'000;

    void add(Severity severity, Spot spot, std::string message, std::string hint);

    const std::vector<YarnFile>& files_;
    std::multimap<std::pair<std::uint32_t, std::uint32_t>, Diagnostic> found_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    std::size_t parts_ = 0;
};

} // namespace troupe::formats::yarn
