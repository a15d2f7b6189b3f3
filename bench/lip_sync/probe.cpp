// Gives the scripts beside it the engine's own hearing. Each row of input is a sound file, a locale and a text, with
// tabs between. `probe mouths` prints a letter for each face record: from sound and text, from the sound alone and
// from the text alone. `probe spectrum` writes each file's count of slices, then its slices, as floats.

#include "base/text.hpp"
#include "formats/sound/lip_sync.hpp"

#include <iostream>

namespace {

using namespace troupe;

std::string lettersOf(const screenplay::MouthTrack& track, Millis length) {
    std::string letters;
    for (Millis at{0}; at + screenplay::facePeriod <= length; at += screenplay::facePeriod)
        letters += letterOf(mouthAt(track, at));
    return letters;
}

void writeFloats(std::span<const float> numbers) {
    std::cout.write(reinterpret_cast<const char*>(numbers.data()), static_cast<std::streamsize>(numbers.size_bytes()));
}

} // namespace

int main(int argc, char** argv) {
    const bool wantsSpectrum = argc > 1 && std::string_view(argv[1]) == "spectrum";
    for (std::string row; std::getline(std::cin, row);) {
        std::vector<std::string_view> cells = split(row, '\t');
        cells.resize(3);
        Result<formats::SoundReader> sound = formats::SoundReader::open(cells[0]);
        if (!sound) {
            std::cerr << describe(sound.error());
            return 1;
        }
        const std::vector<formats::Slice> spectrum = formats::spectrumOf(*sound);
        if (wantsSpectrum) {
            writeFloats(std::array{static_cast<float>(spectrum.size())});
            for (const formats::Slice& slice : spectrum) writeFloats(slice);
            continue;
        }
        const Millis length = sound->format().length();
        std::cout << lettersOf(formats::mouthsFromSound(spectrum, cells[2], cells[1]), length) << ' '
                  << lettersOf(formats::mouthsFromSound(spectrum, "", cells[1]), length) << ' '
                  << lettersOf(screenplay::mouthsFromText(cells[2], length, cells[1]), length) << '\n';
    }
}
