#pragma once

namespace urto {

/// The instruction set that queries run on here, such as "AVX2" or "NEON".
const char* simd_target();

}  // namespace urto
