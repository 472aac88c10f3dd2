#include "assets/atlas/load_context.hpp"

#include <algorithm>

#include <format>

#include "assets/image/codec.hpp"
#include "assets/io/text.hpp"
#include "baked/format.hpp"
#include "mask/region_layout.hpp"

namespace urto::assets::detail {
namespace {

std::string format_size(Pixel size) { return std::format("{} x {}", size.x, size.y); }

/// The cost of rasterizing a triangle, in pixels: its AABB, clamped to `area`, plus an overhead.
std::int64_t estimate_triangle_cost(std::span<const Vec2> vertices, const PixelRect& area) {
    const auto [left, right] = std::minmax({vertices[0].x, vertices[1].x, vertices[2].x});
    const auto [top, bottom] = std::minmax({vertices[0].y, vertices[1].y, vertices[2].y});
    return static_cast<std::int64_t>((std::min<double>(right - left, area.width) + 64) *
                                     (std::min<double>(bottom - top, area.height) + 64));
}

void apply_color_key(Image& image, Color key) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        std::uint8_t* pixel = &image.pixels[i];
        if (Color{pixel[0], pixel[1], pixel[2]} == key) pixel[3] = 0;
    }
}

bool is_opaque(const Image& image) {
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) {
        if (image.pixels[i] != 255) return false;
    }
    return true;
}

}  // namespace

LoadContext::LoadContext(const ReadFile& read, const LoadOptions& options)
    : sources(errors, read, options.limits),
      options(options),
      image_pixels_(errors, options.limits.total_pixels,
                    "pixels in all images (Limits::total_pixels)"),
      mask_pixels_(errors, options.limits.total_pixels,
                   "pixels in all masks (Limits::total_pixels)"),
      triangle_pixels_(errors, options.limits.total_pixels,
                       "pixels in all triangles (Limits::total_pixels)") {}

std::optional<int> LoadContext::add_page(const std::string& path,
                                         std::span<const std::uint8_t> bytes,
                                         std::optional<Color> key) {
    if (errors.has_failed()) return std::nullopt;
    const int packed_key = key ? key->r << 16 | key->g << 8 | key->b : -1;
    const auto [entry, is_new] =
        page_indices_.emplace(std::pair(path, packed_key), static_cast<int>(pages_.size()));
    if (is_new) {
        const auto size = read_image_size(bytes, options.limits);
        if (!errors.check_result(size)) return std::nullopt;
        pages_.push_back({{path, size->width, size->height}, bytes, key, {}});
    }
    return entry->second;
}

const SourceFile* LoadContext::find_image_by_atlas_name(const PageReference& reference) {
    // "hero.atlas.txt" may belong with "hero.atlas.png" or "hero.png".
    std::filesystem::path stem = from_utf8(reference.atlas_path);
    for (int i = 0; i < 2 && stem.has_extension(); ++i) {
        if (const SourceFile* file =
                sources.try_read_file(to_utf8(stem.replace_extension()) + ".png")) {
            return file;
        }
    }
    return nullptr;
}

bool LoadContext::has_stated_size(const SourceFile& image, const PageReference& reference) const {
    if (!reference.size) return true;
    const auto size = read_image_size(image.bytes, options.limits);
    return size && Pixel{size->width, size->height} == reference.size;
}

/// An atlas that was renamed with its image still refers to the old name, which another atlas may
/// now use. That image then has the wrong size, or a data file of its own.
bool LoadContext::belongs_to_other_atlas(const SourceFile& image, const PageReference& reference) {
    if (reference.size) return !has_stated_size(image, reference);
    const std::filesystem::path atlas = from_utf8(reference.atlas_path);
    std::filesystem::path other_atlas = from_utf8(image.path).replace_extension(atlas.extension());
    return reference.is_only_page &&
           to_lower_case(to_utf8(other_atlas.stem())) != to_lower_case(to_utf8(atlas.stem())) &&
           sources.try_read_file(to_utf8(other_atlas)) != nullptr;
}

/// Null if the load has failed.
const SourceFile* LoadContext::find_image(const PageReference& reference) {
    if (!options.image.empty()) {
        if (!reference.is_only_page || std::exchange(has_used_image_override_, true)) {
            errors.fail("LoadOptions::image is one image, but the atlas has several pages",
                        ErrorCode::invalid_argument);
        }
        return sources.read_file(to_utf8(options.image));
    }
    const SourceFile* named = sources.try_find_file(reference.atlas_path, reference.path);
    if (named != nullptr && !belongs_to_other_atlas(*named, reference)) return named;

    const SourceFile* substitute =
        reference.is_only_page ? find_image_by_atlas_name(reference) : nullptr;
    if (substitute != nullptr && substitute != named && has_stated_size(*substitute, reference)) {
        if (!reference.path.empty()) {
            add_note("the image " + quote_text(reference.path) +
                     (named != nullptr ? " belongs to another atlas" : " was not found") + ", so " +
                     quote_text(substitute->path) + " was used");
        }
        return substitute;
    }
    if (named != nullptr) return named;
    if (reference.path.empty()) {
        errors.fail("the atlas names no image, and its directory has no PNG with its base name");
    }
    return sources.find_file(reference.atlas_path, reference.path);
}

std::optional<int> LoadContext::add_page(const PageReference& reference) {
    const std::string label = options.image.empty() ? reference.path : to_utf8(options.image);
    const ErrorScope scope(errors, "image", label);
    const SourceFile* file = find_image(reference);
    if (file == nullptr) return std::nullopt;
    const std::optional<int> page = add_page(file->path, file->bytes);
    if (page && reference.size && reference.size != get_page_size(*page)) {
        add_note("the image " + quote_text(file->path) + " is " +
                 format_size(get_page_size(*page)) + ", but the atlas states " +
                 format_size(*reference.size));
    }
    return page;
}

Pixel LoadContext::get_page_size(int page) const {
    const Page& found = pages_[static_cast<std::size_t>(page)].page;
    return {found.width, found.height};
}

double LoadContext::resolve_scale(std::string_view text, bool is_phaser_layout) {
    constexpr double max_scale = 1024;
    if (!options.apply_scale || trim_whitespace(text).empty()) return 1;
    const double scale = parse_number(text).value_or(0);
    if (scale == 1) return 1;
    if (is_phaser_layout) {
        if (noted_scales_.emplace(text).second) {
            add_note(
                std::format("the texture's scale {} was not applied, as Phaser draws one unit per "
                            "pixel",
                            quote_text(text)));
        }
        return 1;
    }
    const bool is_valid = scale >= 1 / max_scale && scale <= max_scale;
    if (noted_scales_.emplace(text).second) {
        add_note(
            is_valid
                ? std::format("the atlas's scale of {} was applied, so a pixel is {:.6g} units "
                              "wide; for an engine that ignores it, such as Phaser, set "
                              "apply_scale to false or pass --ignore-scale",
                              scale, 1 / scale)
                : std::format("the atlas's scale {} was ignored, as it is not a number from "
                              "1/{} to {}",
                              quote_text(text), max_scale, max_scale));
    }
    return is_valid ? scale : 1;
}

std::optional<int> LoadContext::add_frame(FrameSpec spec) {
    if (!frames_.consume(1)) return std::nullopt;
    const Pixel page = get_page_size(spec.page);
    const Pixel unrotated = urto::detail::get_unrotated_size(spec.area, spec.quarter_turns);
    const AtlasRegion region{
        .area = spec.area,
        .quarter_turns = spec.quarter_turns,
        .trim_offset = spec.offset,
        .untrimmed_size = spec.size.value_or(Vec2{1.0 * unrotated.x, 1.0 * unrotated.y}),
        .resolution = spec.scale,
        .triangle_vertices = spec.triangle_vertices};
    const auto layout = urto::detail::compute_region_layout(region, page);
    if (!layout) {
        // The values come from the file, not from the caller.
        const auto& [code, message] = layout.error();
        errors.fail(message, code == ErrorCode::invalid_argument ? ErrorCode::bad_data : code);
        return std::nullopt;
    }

    auto& page_frames = pages_[static_cast<std::size_t>(spec.page)].frames;
    if (page_frames.empty()) image_pixels_.consume(std::int64_t{page.x} * page.y);
    mask_pixels_.consume(urto::detail::baked::count_padded_pixels(layout->size.x, layout->size.y));
    for (std::size_t i = 0; i < region.triangle_vertices.size() && !errors.has_failed(); i += 3) {
        triangle_pixels_.consume(
            estimate_triangle_cost(region.triangle_vertices.subspan(i, 3), spec.area));
    }
    if (errors.has_failed()) return std::nullopt;

    page_frames.push_back(pending_frames_.size());
    pending_frames_.push_back({region, std::move(spec.triangle_vertices)});
    asset.regions.push_back({spec.page, spec.area, spec.quarter_turns, layout->first_pixel});
    asset.atlas.frames.push_back(
        {std::move(spec.name), Mask(), spec.origin / spec.scale, spec.duration});
    return get_frame_count() - 1;
}

void LoadContext::set_origin(int frame, Vec2 origin) {
    const auto index = static_cast<std::size_t>(frame);
    asset.atlas.frames[index].origin = origin * (1 / pending_frames_[index].region.resolution);
}

void LoadContext::add_clip(Clip clip) {
    if (!clips_.consume(1) || !clip_steps_.consume(std::ssize(clip.frames))) return;
    const std::string base_name = clip.name;
    int& use_count = clip_name_counts_[base_name];
    if (++use_count > 1) {
        while (
            !clip_name_counts_.emplace(clip.name = base_name + "#" + std::to_string(use_count), 1)
                 .second) {
            ++use_count;
        }
    }
    asset.atlas.clips.push_back(std::move(clip));
}

void LoadContext::add_note(std::string note) {
    constexpr std::size_t max_note_count = 100;
    if (asset.notes.size() < max_note_count) asset.notes.push_back(std::move(note));
}

Result<Mask> LoadContext::decode_page(PendingPage& pending) const {
    Result<Image> decoded = decode_image(pending.bytes, options.limits);
    if (!decoded) return decoded.error();
    Image& image = *decoded;
    if (image.width != pending.page.width || image.height != pending.page.height) {
        return Error{ErrorCode::bad_data,
                     "the image is corrupt: its size differs from its header's"};
    }
    if (pending.key) apply_color_key(image, *pending.key);
    pending.page.opaque = is_opaque(image);
    MaskOptions mask_options = options.mask;
    mask_options.area.reset();
    Result<Mask> mask = Mask::from_image(image.view(), mask_options);
    if (options.keep_images) pending.page.image = std::move(image);
    return mask;
}

void LoadContext::create_masks() {
    if (errors.has_failed()) return;
    int completed_count = 0;
    const auto report_progress = [&] {
        if (options.progress) options.progress(completed_count, get_frame_count());
    };

    for (PendingPage& pending : pages_) {
        if (pending.frames.empty()) continue;
        report_progress();
        std::optional<ErrorScope> scope;
        if (asset.format != Format::image) scope.emplace(errors, "image", pending.page.path);
        const Result<Mask> page = decode_page(pending);
        if (!errors.check_result(page)) return;
        for (const std::size_t frame : pending.frames) {
            // `add_frame` has validated the region.
            asset.atlas.frames[frame].mask = *extract_region(*page, pending_frames_[frame].region);
            asset.regions[frame].page = static_cast<int>(asset.pages.size());
            if (++completed_count % 256 == 0) report_progress();
        }
        asset.pages.push_back(std::move(pending.page));
    }
    report_progress();
}

}  // namespace urto::assets::detail
