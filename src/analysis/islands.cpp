#include <algorithm>
#include <utility>

#include <urto/describe.hpp>
#include <urto/detail/memory.hpp>

#include "analysis/island_builder.hpp"
#include "base/errors.hpp"
#include "mask/framing.hpp"
#include "mask/row_writing.hpp"

namespace urto {

using namespace detail;

IslandBuilder::IslandBuilder(const MaskStorage& source, const LabeledRuns::Summary& summary,
                             IslandMasks masks)
    : summary_(summary) {
    if (masks == IslandMasks::none) return;
    const PixelBox box = masks == IslandMasks::cropped ? summary.box : source.box();
    corner_ = {box.x0, box.y0};
    storage_ =
        create_shared<MaskStorage>(box.width(), box.height(), make_subframe(source.frame(), box));
}

void IslandBuilder::add_run(int y, int x0, int x1) {
    if (storage_)
        write_run(storage_->writable_row(y - corner_.y), x0 - corner_.x, x1 - corner_.x, true);
}

Island IslandBuilder::finish() {
    if (storage_)
        storage_->update_derived_data(translate_box(summary_.box, {-corner_.x, -corner_.y}));
    return {.bounds = to_pixel_rect(summary_.box),
            .count = summary_.count,
            .first = {summary_.first_x, summary_.box.y0},
            .mask = storage_ ? Access::make_mask(std::move(storage_)) : Mask()};
}

Status IslandBudget::add_island(const PixelBox& island) {
    // Fixed estimates rather than `sizeof`, so that every platform rejects the same masks.
    bytes_ += 128;
    if (masks_ != IslandMasks::none) {
        const PixelBox& box = masks_ == IslandMasks::cropped ? island : source_box_;
        bytes_ += 768 + std::int64_t{box.width() + 96} * box.height() * 3 / 10;
    }
    if (bytes_ <= std::int64_t{1} << 31) return {};
    return too_large_error(
        "the islands need at least {} bytes, which exceeds the limit of 2 GiB; increase "
        "IslandOptions::min_count, or set IslandOptions::masks to none",
        {bytes_});
}

namespace {

LabeledRuns label_runs(const Mask& mask, const IslandOptions& options) {
    return {*Access::get_storage(mask), options.connectivity == Connectivity::eight};
}

std::optional<Island> build_island(const Mask& mask, const LabeledRuns& labeled, std::size_t label,
                                   const IslandOptions& options) {
    if (labeled.islands[label].count < options.min_count) return std::nullopt;
    IslandBuilder builder(*Access::get_storage(mask), labeled.islands[label], options.masks);
    for (std::size_t i = 0; i < labeled.runs.size(); ++i) {
        if (labeled.labels[i] == label)
            builder.add_run(labeled.runs[i].y, labeled.runs[i].x0, labeled.runs[i].x1);
    }
    return builder.finish();
}

}  // namespace

Result<std::vector<Island>> islands(const Mask& mask, const IslandOptions& options) {
    const MaskStorage& source = *Access::get_storage(mask);
    const LabeledRuns labeled = label_runs(mask, options);
    const auto is_included = [&](std::size_t label) {
        return labeled.islands[label].count >= options.min_count;
    };
    IslandBudget budget(source, options.masks);
    Vector<std::uint32_t> builder_indices(labeled.islands.size());
    std::uint32_t count = 0;
    for (std::size_t label = 0; label < builder_indices.size(); ++label) {
        if (!is_included(label)) continue;
        if (const Status status = budget.add_island(labeled.islands[label].box); !status)
            return status.error();
        builder_indices[label] = count++;
    }

    Vector<IslandBuilder> builders;
    builders.reserve(count);
    for (std::size_t label = 0; label < builder_indices.size(); ++label) {
        if (is_included(label))
            builders.emplace_back(source, labeled.islands[label], options.masks);
    }
    for (std::size_t i = 0; options.masks != IslandMasks::none && i < labeled.runs.size(); ++i) {
        const Run& run = labeled.runs[i];
        if (is_included(labeled.labels[i]))
            builders[builder_indices[labeled.labels[i]]].add_run(run.y, run.x0, run.x1);
    }
    std::vector<Island> result;
    result.reserve(count);
    for (IslandBuilder& builder : builders) result.push_back(builder.finish());
    return result;
}

std::optional<Island> island_at(const Mask& mask, Pixel pixel, const IslandOptions& options) {
    if (!mask.at(pixel.x, pixel.y)) return std::nullopt;
    const LabeledRuns labeled = label_runs(mask, options);
    const auto run = std::ranges::partition_point(labeled.runs, [&](const Run& other) {
        return other.y < pixel.y || (other.y == pixel.y && other.x1 <= pixel.x);
    });
    return build_island(mask, labeled,
                        labeled.labels[static_cast<std::size_t>(run - labeled.runs.begin())],
                        options);
}

std::optional<Island> largest_island(const Mask& mask, const IslandOptions& options) {
    const LabeledRuns labeled = label_runs(mask, options);
    if (labeled.islands.empty()) return std::nullopt;
    const auto largest =
        std::ranges::max_element(labeled.islands, {}, &LabeledRuns::Summary::count);
    return build_island(mask, labeled, static_cast<std::size_t>(largest - labeled.islands.begin()),
                        options);
}

}  // namespace urto
