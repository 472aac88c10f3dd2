#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <urto/assets/asset.hpp>
#include <urto/assets/limits.hpp>

namespace urto::assets {

/// Splits a plain image into equal frames, named by their row-major indices.
struct Grid {
    int width = 0;
    int height = 0;
    /// Pixels before the first column and the first row.
    int margin = 0;
    /// Pixels between adjacent frames.
    int spacing = 0;
};

struct LoadOptions {
    /// Which pixels are solid. Its `area` is only for a plain image.
    MaskOptions mask{};
    /// The image of a one-page atlas, in place of the one that it names. Like the atlas's own
    /// path, it is not relative to the atlas.
    std::filesystem::path image{};
    /// Only for a plain image.
    std::optional<Grid> grid{};
    /// Keep the decoded images in `Asset::pages`, to draw with.
    bool keep_images = false;
    /// Called periodically with the completed and total frame counts.
    std::function<void(int done, int total)> progress{};
    Limits limits{};
    /// Divide sizes, offsets and origins by the scale that an atlas states, as Pixi does. If false,
    /// a pixel is one unit, as in Phaser.
    bool apply_scale = true;
    /// Called with each file that is read from disk, spelled as on disk. Not called for a load from
    /// memory, where the caller reads the files.
    std::function<void(const std::filesystem::path& path)> on_file_read{};
};

/// Returns the bytes of a file, or an error of `ErrorCode::io` if there is none. The path is UTF-8
/// with `/`, and already joined to the directory of the name passed to `load`. It comes from the
/// file being loaded, so it may be absolute or begin with `..`.
using ReadFile = std::function<Result<std::vector<std::uint8_t>>(const std::string& path)>;

/// Loads an image, an atlas, a Tiled map or tileset, or a baked file, with the files that it
/// refers to. Detects the format by content. An error names the file and the cause.
Result<Asset> load(const std::filesystem::path& path, const LoadOptions& options = {});

/// The same from memory. Other files come only from `read`, which may be empty if there are none.
Result<Asset> load(const std::string& name, std::span<const std::uint8_t> bytes,
                   const ReadFile& read, const LoadOptions& options = {});

/// Writes a `.urto` file. Fails if `path` is an existing file that is neither baked nor empty. On
/// failure, an existing file is unchanged.
Status save_baked(const std::filesystem::path& path, const Atlas& atlas);

}  // namespace urto::assets
