#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "query/push_out/cspace_obstacle.hpp"

namespace urto::detail {

/// The latest obstacles of a search, by serial number. Numbers start at 1, and 0 stands for none.
class ObstacleCache {
  public:
    static constexpr std::size_t capacity = 8;

    ObstacleCache() {}

    /// Evicts the oldest obstacle if the cache is full. The caller assigns the new one.
    CSpaceObstacle& add_obstacle() { return *std::construct_at(&obstacles_[++latest_ % capacity]); }

    std::size_t get_latest_number() const { return latest_; }
    bool is_cached(std::size_t number) const { return number != 0 && latest_ - number < capacity; }
    CSpaceObstacle& get_obstacle(std::size_t number) { return obstacles_[number % capacity]; }

    /// The number of the newest of the last `count` obstacles that blocks `translation`.
    std::size_t find_blocking(Vec2 translation, std::size_t count) const {
        for (std::size_t i = 0; i < std::min({count, latest_, capacity}); ++i) {
            if (obstacles_[(latest_ - i) % capacity].blocks(translation)) return latest_ - i;
        }
        return 0;
    }

  private:
    std::size_t latest_ = 0;
    union {
        std::array<CSpaceObstacle, capacity> obstacles_;
    };
};

}  // namespace urto::detail
