#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include <urto/urto.h>

/// Decodes a fuzzer's bytes into arguments: mostly values that give grazing contacts, and sometimes
/// extreme or non-finite ones.
class CallsInput {
  public:
    CallsInput(const std::uint8_t* data, std::size_t size) : bytes_(data, size) {}

    bool is_exhausted() { return bytes_.remaining_bytes() == 0; }
    int read_index(int count) { return bytes_.ConsumeIntegralInRange(0, count - 1); }
    urto_bool read_bool() { return static_cast<urto_bool>(read_index(2)); }

    /// Whether every number since the last call was in the range where the reference is reliable.
    bool consume_in_range_flag() { return std::exchange(in_range_, true); }

    double read_number(double max_abs) {
        const int kind = read_index(256);
        if (kind < 110) return read_index(2 * static_cast<int>(max_abs) + 1) - max_abs;
        if (kind < 150)
            return read_index(2 * static_cast<int>(max_abs) + 1) - max_abs +
                   (read_index(17) - 8) / 512.0;
        if (kind < 246) return (read_index(65536) / 32768.0 - 1) * max_abs;
        in_range_ = false;
        constexpr double infinity = std::numeric_limits<double>::infinity();
        constexpr std::array extreme_values{std::numeric_limits<double>::quiet_NaN(),
                                            infinity,
                                            1e300,
                                            1e16,
                                            9e14,
                                            3e9,
                                            1e6,
                                            1e-6,
                                            1e-14,
                                            1e-300};
        return extreme_values[kind - 246] * (read_bool() != 0 ? -1 : 1);
    }

    urto_vec2 read_point(double max_abs = 16) {
        return {read_number(max_abs), read_number(max_abs)};
    }
    double read_size() { return 0.25 + std::abs(read_number(8)); }

    urto_pose read_pose() {
        const urto_vec2 position = read_point();
        urto_pose pose = urto_default_pose();
        pose.x = position.x;
        pose.y = position.y;
        const int field_bits = read_index(256);
        if ((field_bits & 1) != 0)
            pose.angle =
                (field_bits & 2) != 0 ? read_number(7) : read_index(4) * std::numbers::pi / 2;
        if ((field_bits & 4) != 0) pose.scale_x = pose.scale_y = read_scale();
        if ((field_bits & 24) == 24) pose.scale_y = read_scale();
        if ((field_bits & 32) != 0) pose.origin_x = pose.origin_y = read_number(4);
        pose.flip_x = static_cast<urto_bool>((field_bits >> 6) & 1);
        pose.flip_y = static_cast<urto_bool>(field_bits >> 7);
        return pose;
    }

  private:
    double read_scale() {
        const double value = read_number(4);
        if (std::abs(value) < 0.1) in_range_ = false;
        return value;
    }

    FuzzedDataProvider bytes_;
    bool in_range_ = true;
};
