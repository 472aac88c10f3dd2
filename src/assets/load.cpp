// Detects a file's format and calls its reader.

#include <urto/assets/load.hpp>

#include "assets/atlas/readers.hpp"
#include "assets/io/text.hpp"
#include "assets/tiled/readers.hpp"

namespace urto::assets {
namespace {

using namespace detail;

constexpr const char* known_formats =
    "urto reads images, Aseprite and TexturePacker JSON, Starling XML, libGDX and Spine atlases, "
    "Tiled maps and tilesets, and .urto files";

bool is_binary(std::span<const std::uint8_t> bytes) {
    const std::string_view start = as_text(bytes).substr(0, 512);
    return !is_utf16(bytes) &&
           (start.starts_with("\x89PNG") || start.starts_with("\xFF\xD8") || start.contains('\0'));
}

void read_text_file(LoadContext& context, const std::string& path, const std::string& text) {
    if (trim_whitespace(text).empty()) return context.errors.fail("the file is empty");
    // A page of a libGDX atlas may have a name such as "[1].png".
    if (!is_document(text) || (trim_whitespace(text).starts_with('[') && is_gdx_atlas(text))) {
        if (!is_gdx_atlas(text)) {
            return context.errors.fail(std::string("the format is unknown; ") + known_formats);
        }
        return read_gdx_atlas(context, path, text);
    }
    const Document document =
        parse_document(context.errors, text, context.sources.get_text_value_budget());
    if (context.errors.has_failed()) return;
    const Node root = document.get_root();
    if (root.get_key() == "TextureAtlas") return read_starling_atlas(context, path, root);
    if (is_tileset(root)) return read_tiled_tileset(context, path, root);
    if (root.is_xml() ? root.get_key() == "map" : root["layers"] && root["tilewidth"]) {
        return read_tiled_map(context, path, root);
    }
    if (!root.is_xml() && (root["frames"] || root["textures"])) {
        return read_json_atlas(context, path, root);
    }
    context.errors.fail(
        (root.is_xml() ? "the XML's root is " + quote_text(root.get_key())
                       : std::string(R"(the JSON has no "frames", "textures" or "layers")")) +
            "; " + known_formats,
        ErrorCode::unsupported);
}

void read_baked_file(LoadContext& context, std::span<const std::uint8_t> bytes) {
    const LoadOptions& options = context.options;
    context.asset.format = Format::baked;
    Result<Atlas> atlas = read_baked(bytes, options.limits.total_pixels);
    if (!atlas) {
        const auto& [code, message] = atlas.error();
        return context.errors.fail(
            code == ErrorCode::too_large ? message + " (Limits::total_pixels)" : message, code);
    }
    context.asset.atlas = *std::move(atlas);
    if (options.mask.threshold != 0 || options.mask.key) {
        context.add_note("the masks are baked, so the threshold and key have no effect");
    }
}

void read_asset(LoadContext& context, const std::string& path,
                std::span<const std::uint8_t> bytes) {
    if (!context.sources.count_file_bytes(bytes.size())) return;
    const bool is_baked_file = is_baked(bytes) && (bytes.size() < 8 || is_binary(bytes));
    if ((context.options.grid || context.options.mask.area) &&
        (is_baked_file || !is_binary(bytes))) {
        return context.errors.fail("a grid or an area is only for a plain image",
                                   ErrorCode::invalid_argument);
    }
    if (is_baked_file) return read_baked_file(context, bytes);

    if (is_binary(bytes)) {
        read_plain_image(context, path, bytes);
    } else {
        read_text_file(context, path, context.sources.read_text(bytes));
    }
    if (context.asset.format == Format::tiled_map) return;
    if (context.get_frame_count() == 0) context.errors.fail("the file has no frames");
    context.create_masks();
}

}  // namespace

Result<Asset> load(const std::string& name, std::span<const std::uint8_t> bytes,
                   const ReadFile& read, const LoadOptions& options) {
    LoadContext context(read, options);
    read_asset(context, name, bytes);
    if (!options.image.empty() && !context.has_used_image_override()) {
        context.errors.fail("LoadOptions::image is only for an atlas", ErrorCode::invalid_argument);
    }
    if (context.errors.has_failed()) return add_context(name, context.errors.get_error());
    return std::move(context.asset);
}

Result<Asset> load(const std::filesystem::path& path, const LoadOptions& options) {
    const auto bytes = read_file(path, options.limits.file_bytes);
    if (!bytes) return add_context(to_utf8(path), bytes.error());
    if (options.on_file_read) options.on_file_read(path);
    return load(to_utf8(path), *bytes, DiskReader(options.limits.file_bytes, options.on_file_read),
                options);
}

Status save_baked(const std::filesystem::path& path, const Atlas& atlas) {
    return save_file(path, write_baked(atlas), OutputFormat::baked);
}

}  // namespace urto::assets
