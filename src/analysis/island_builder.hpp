#pragma once

#include <cstdint>
#include <memory>

#include <urto/describe.hpp>

#include "mask/mask_storage.hpp"
#include "mask/runs.hpp"

namespace urto::detail {

/// Builds an `Island` with a known AABB from its runs, given in the source mask's coordinates.
class IslandBuilder {
  public:
    IslandBuilder(const MaskStorage& source, const LabeledRuns::Summary& summary,
                  IslandMasks masks);

    void add_run(int y, int x0, int x1);
    Island finish();

  private:
    LabeledRuns::Summary summary_;
    Pixel corner_;
    std::shared_ptr<MaskStorage> storage_;
};

/// Estimates the memory of islands before any is allocated.
class IslandBudget {
  public:
    IslandBudget(const MaskStorage& source, IslandMasks masks)
        : source_box_(source.box()), masks_(masks) {}

    /// Fails once the total exceeds the limit.
    Status add_island(const PixelBox& island);

  private:
    PixelBox source_box_;
    IslandMasks masks_;
    std::int64_t bytes_ = 0;
};

}  // namespace urto::detail
