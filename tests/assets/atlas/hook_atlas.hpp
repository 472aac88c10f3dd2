#pragma once

// An atlas with one rotated, trimmed frame: its JSON, its page and the expected mask.

#include <string>

namespace urto::test {

inline const std::string hash_atlas = R"({"frames": {"hook": {"frame": {"x":0,"y":0,"w":3,"h":2},
  "rotated": true, "trimmed": true, "spriteSourceSize": {"x":1,"y":0,"w":3,"h":2},
  "sourceSize": {"w":4,"h":3}, "pivot": {"x":0.5,"y":1}}},
  "meta": {"image": "page.png", "size": {"w":3,"h":3}}})";
inline constexpr const char* hook_page = "###/.##/.##";
inline constexpr const char* hook = ".###/.#../....";

}  // namespace urto::test
