#include <charconv>
#include <cmath>
#include <iostream>

#include <urto/overlap.hpp>
#include <urto/screen.hpp>
#include <urto/simd.hpp>

#include "commands.hpp"
#include "input.hpp"
#include "pictures.hpp"
#include "print.hpp"

namespace urto::cli {
namespace {

std::size_t select_frame(const SpriteRequest& request, const Atlas& atlas,
                         const std::string& letter) {
    const std::size_t count = atlas.frames.size();
    const std::string hint = "; `urto inspect` lists them";
    if (!request.frame) {
        if (count == 1) return 0;
        throw std::runtime_error(request.file + ": has " +
                                 format_count(std::ssize(atlas.frames), "frame") +
                                 ", so choose one with --" + letter + "-frame" + hint);
    }
    const std::string& name = *request.frame;
    const AtlasFrame* named = atlas.find(name);
    if (named == nullptr) named = atlas.find(name + ".png");
    if (named != nullptr) return static_cast<std::size_t>(named - atlas.frames.data());

    std::size_t index = count;
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data(), end, index).ptr == end && index < count) return index;
    throw std::runtime_error(request.file + ": has no frame \"" + name + '"' + hint);
}

PosedFrame make_posed_frame(const SpriteRequest& request, const assets::Asset& asset,
                            const std::string& letter) {
    const std::size_t index = select_frame(request, asset.atlas, letter);
    const AtlasFrame& frame = asset.atlas.frames[index];
    const Rect& bounds = frame.mask.frame().bounds;
    Pose pose = request.pose;
    if (request.origin == SpriteRequest::Origin::pivot) pose.origin = frame.origin;
    if (request.origin == SpriteRequest::Origin::center)
        pose.origin = (bounds.min + bounds.max) / 2;
    const Sprite sprite(frame.mask, pose);
    if (!sprite.valid()) {
        throw std::runtime_error(request.file + ": its pose has a scale of zero, or a " +
                                 "magnitude above " + format_number(max_magnitude));
    }
    return {{asset, index}, sprite};
}

/// `std::nullopt` if the shared rectangle is too large to count.
std::optional<int> count_shared_pixels(const Sprite& a, const Sprite& b, const Rect& shared) {
    // The same grid as the world's, but with a nearby origin, so that distant pixel indices fit an
    // int.
    const Vec2 corner{std::floor(shared.min.x), std::floor(shared.min.y)};
    const Result<int> count = shared_pixel_count(a, b, {.origin = corner});
    return count ? std::optional(*count) : std::nullopt;
}

std::string format_overlap(bool hit, std::optional<int> pixels) {
    if (!pixels) return "not counted, as the rectangle is over 16384 pixels a side";
    if (hit && *pixels == 0) return "less than a pixel: a sliver that covers no pixel's center";
    return format_count(*pixels, "pixel");
}

}  // namespace

void run_check(const Request& request) {
    const auto& [first, second] = request.sprites;
    const assets::Asset asset_a = load_input(first.file, request.load, request.picture);
    std::optional<assets::Asset> other;
    if (second.file != first.file) other = load_input(second.file, request.load, request.picture);
    const assets::Asset& asset_b = other ? *other : asset_a;
    const PosedFrame a = make_posed_frame(first, asset_a, "a");
    const PosedFrame b = make_posed_frame(second, asset_b, "b");

    const bool hit = overlaps(a.sprite, b.sprite);
    const std::optional<Rect> shared = shared_bounds(a.sprite, b.sprite);
    const std::optional<int> pixels = shared ? count_shared_pixels(a.sprite, b.sprite, *shared) : 0;
    std::vector<std::string> notes = collect_notes(asset_a, request.load.mask);
    if (other) notes.append_range(collect_notes(*other, request.load.mask));

    if (!request.picture.empty()) draw_check(a, b, hit).save(request.picture);
    if (request.json) {
        Json json;
        json["hit"] = hit;
        json["shared_rect"] = shared ? make_rect_json(*shared) : Json();
        json["overlap_pixels"] = pixels ? Json(*pixels) : Json();
        json["simd"] = simd_target();
        json["notes"] = notes;
        return print_json(json);
    }
    std::println(std::cout, "{}",
                 hit      ? "hit"
                 : shared ? "miss: only the boxes meet"
                          : "miss: the boxes are apart");
    std::println(
        std::cout, "shared rectangle  {}",
        shared ? format_size(shared->width(), shared->height()) + " at " + format_point(shared->min)
               : "none");
    std::println(std::cout, "overlap           {}", format_overlap(hit, pixels));
    std::println(std::cout, "instruction set   {}", simd_target());
    print_notes(notes);
}

}  // namespace urto::cli
