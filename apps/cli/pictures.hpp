#pragma once

#include "canvas.hpp"

namespace urto::cli {

struct PosedFrame {
    FrameImage image;
    Sprite sprite;
};

/// Both sprites, their AABBs, the AABB intersection in red or green, and the overlapping pixels.
Canvas draw_check(const PosedFrame& a, const PosedFrame& b, bool hit);

inline constexpr std::size_t max_sheet_frames = 4096;

/// The first `max_sheet_frames` frames, each with its mask overlaid.
Canvas draw_contact_sheet(const assets::Asset& asset);

}  // namespace urto::cli
