#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <urto/result.hpp>

namespace urto::assets::detail {

using Bytes = std::vector<std::uint8_t>;

/// With `/` as the separator. Neither conversion fails on invalid Unicode: POSIX keeps the bytes,
/// and Windows substitutes U+FFFD.
std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path from_utf8(std::string_view text);

/// Reads a regular file: never a device or a pipe, which could block or have no end.
Result<Bytes> read_file(const std::filesystem::path& path, std::int64_t max_bytes);

enum class OutputFormat : std::uint8_t { png, baked };

/// Replaces the file atomically, by writing a temporary file in its directory and renaming it.
/// Fails if an existing file is neither empty nor in `format`. A character device or a pipe is
/// written directly. Every error, including that of `bytes`, names the file.
Status save_file(const std::filesystem::path& path, const Result<Bytes>& bytes,
                 OutputFormat format);

/// Reads referenced files. Assets made on Windows or macOS often spell a name in the wrong case, so
/// without an exact match this falls back to a case-insensitive one.
class DiskReader {
  public:
    using ReadObserver = std::function<void(const std::filesystem::path&)>;

    DiskReader(std::int64_t max_bytes, ReadObserver on_read)
        : max_bytes_(max_bytes), on_read_(std::move(on_read)) {}

    Result<Bytes> operator()(const std::string& path);

  private:
    std::filesystem::path resolve_case(const std::filesystem::path& path);

    std::int64_t max_bytes_;
    ReadObserver on_read_;
    /// For each directory that was searched, its entries by lowercase name.
    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

}  // namespace urto::assets::detail
