#pragma once

#include "src/records.hpp"

namespace urto::python {

URTO_ENUM(Surface, "'floor', 'wall', 'ceiling'");
URTO_RECORD(Touch, surface, point, normal, body, cell);

template <>
struct Convert<Move> {
    static constexpr auto name = const_name("urto._values.Move");
    static constexpr const char* module_name = "urto._values";
    static constexpr const char* class_name = "Move";
    static constexpr const char* field_names =
        "offset, on_floor, on_wall, on_ceiling, stuck, floor, wall, ceiling, touches";

    static nb::object dump(const Move& move) {
        const auto get_touch_if = [](bool flag, const Touch& touch) {
            return flag ? std::optional(touch) : std::nullopt;
        };
        return dump_tuple(get_record_class<Move>(), move.offset, move.on_floor, move.on_wall,
                          move.on_ceiling, move.stuck, get_touch_if(move.on_floor, move.floor),
                          get_touch_if(move.on_wall, move.wall),
                          get_touch_if(move.on_ceiling, move.ceiling),
                          std::vector(move.touches().begin(), move.touches().end()));
    }
};

}  // namespace urto::python
