#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <urto/assets.hpp>

namespace urto::cli {

struct SpriteRequest {
    std::string file;
    /// A name, or else an index from 0.
    std::optional<std::string> frame;
    Pose pose;
    /// Where the pose's origin comes from.
    enum class Origin { pivot, center, pose } origin = Origin::pivot;
};

/// The command line, after parsing.
struct Request {
    std::array<SpriteRequest, 2> sprites;
    std::vector<std::string> files;
    assets::LoadOptions load;
    bool json = false;
    std::string picture;
    std::string output;
};

// Each prints its result, or throws a std::runtime_error whose message is for the user.
void run_check(const Request& request);
void run_inspect(const Request& request);
void run_bake(const Request& request);

}  // namespace urto::cli
