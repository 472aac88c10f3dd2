#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <urto/assets/load.hpp>
#include <urto/atlas_region.hpp>

#include "assets/io/error_state.hpp"
#include "assets/io/sources.hpp"

namespace urto::assets::detail {

/// A frame as a file describes it. All lengths are in page pixels.
struct FrameSpec {
    std::string name{};
    int page = 0;
    /// The packed pixels, as they are on the page.
    PixelRect area{};
    int quarter_turns = 0;
    /// The untrimmed size; by default that of the unrotated pixels.
    std::optional<Vec2> size{};
    /// The top-left corner of the unrotated pixels in the untrimmed frame.
    Vec2 offset{};
    Vec2 origin{};
    double duration = 0.1;
    /// See `AtlasRegion::triangle_vertices`.
    std::vector<Vec2> triangle_vertices{};
    /// Page pixels per world unit.
    double scale = 1;
};

/// An atlas's reference to an image.
struct PageReference {
    /// The path of the atlas, and the image path written in it, which may be empty.
    std::string atlas_path{};
    std::string path{};
    /// The image size that the atlas states, if any.
    std::optional<Pixel> size{};
    /// If true, an image with the atlas's own base name may be substituted.
    bool is_only_page = true;
};

/// The state of one load. A format's reader adds pages, frames and clips, each validated as it is
/// added. Images are decoded only afterwards, so a bad file fails early and cheaply.
///
/// `add_page` and `add_frame` return the new index, or `std::nullopt` if the load has failed.
class LoadContext {
  public:
    LoadContext(const ReadFile& read, const LoadOptions& options);
    LoadContext(const LoadContext&) = delete;
    LoadContext& operator=(const LoadContext&) = delete;
    ~LoadContext() = default;

    ErrorState errors;
    Asset asset;
    Sources sources;
    const LoadOptions& options;

    /// `bytes` must outlive the context. Pixels of the color `key` become transparent.
    std::optional<int> add_page(const std::string& path, std::span<const std::uint8_t> bytes,
                                std::optional<Color> key = {});
    /// Searches for the image, as the path in an atlas is often stale.
    std::optional<int> add_page(const PageReference& reference);
    Pixel get_page_size(int page) const;

    /// The `FrameSpec::scale` for a page whose file states `text`, which may be empty.
    double resolve_scale(std::string_view text, bool is_phaser_layout = false);

    std::optional<int> add_frame(FrameSpec spec);
    /// `origin` is in page pixels.
    void set_origin(int frame, Vec2 origin);
    int get_frame_count() const { return static_cast<int>(pending_frames_.size()); }
    /// A duplicate name gets the suffix `#2`, `#3` and so on.
    void add_clip(Clip clip);
    /// Whether `LoadOptions::image` replaced a page.
    bool has_used_image_override() const { return has_used_image_override_; }
    void add_note(std::string note);

    /// Decodes the pages that are used, one at a time, and creates every frame's mask.
    void create_masks();

  private:
    struct PendingPage {
        Page page;
        std::span<const std::uint8_t> bytes;
        std::optional<Color> key;
        std::vector<std::size_t> frames;
    };

    struct PendingFrame {
        AtlasRegion region;
        /// Owns the array that `region.triangle_vertices` views; a move keeps its address.
        std::vector<Vec2> triangle_vertices;
    };

    const SourceFile* find_image(const PageReference& reference);
    const SourceFile* find_image_by_atlas_name(const PageReference& reference);
    bool has_stated_size(const SourceFile& image, const PageReference& reference) const;
    bool belongs_to_other_atlas(const SourceFile& image, const PageReference& reference);
    Result<Mask> decode_page(PendingPage& pending) const;

    std::vector<PendingPage> pages_;
    /// By path and color key.
    std::map<std::pair<std::string, int>, int> page_indices_;
    std::vector<PendingFrame> pending_frames_;
    bool has_used_image_override_ = false;
    std::set<std::string> noted_scales_;
    std::map<std::string, int> clip_name_counts_;
    Budget frames_{errors, Atlas::max_frames, "frames"};
    Budget clips_{errors, Atlas::max_frames, "clips"};
    Budget clip_steps_{errors, Atlas::max_clip_steps, "frames in all clips"};
    Budget image_pixels_;
    Budget mask_pixels_;
    Budget triangle_pixels_;
};

}  // namespace urto::assets::detail
