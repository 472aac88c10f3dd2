#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace urto::test {

/// Third-party images and exports, which are not part of the project: `$URTO_DATA`, or else
/// `../shared/data` beside the checkout.
inline std::filesystem::path get_external_data_directory() {
    const char* directory = std::getenv("URTO_DATA");
    return directory != nullptr ? directory : URTO_SOURCE_DIR "/../shared/data";
}

}  // namespace urto::test

#define URTO_REQUIRE_EXTERNAL_DATA()                                         \
    if (!std::filesystem::exists(urto::test::get_external_data_directory())) \
    GTEST_SKIP() << "needs the external fixtures; set URTO_DATA to their directory"
