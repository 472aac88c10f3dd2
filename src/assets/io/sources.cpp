#include "assets/io/sources.hpp"

#include <algorithm>

#include "assets/io/text.hpp"

namespace urto::assets::detail {
namespace {

/// The paths that a reference may resolve to, most likely first.
std::vector<std::string> list_candidate_paths(ErrorState& errors, const std::string& referrer,
                                              std::string_view reference) {
    std::string path(trim_whitespace(reference));
    if (path.empty()) return {};
    if (path.contains('\0')) {
        errors.fail("a path contains a null character");
        return {};
    }
    std::ranges::replace(path, '\\', '/');
    const std::string directory =
        referrer.substr(0, referrer.size() - get_file_name(referrer).size());
    const std::string sibling = normalize_path(directory + std::string(get_file_name(path)));
    // Opening a network share would send the user's credentials to whoever wrote the file.
    if (path.starts_with("//") || path.starts_with("/??")) return {sibling};
    // An absolute path is from the artist's machine, or from before the directory was copied.
    if (path[0] == '/' || (path.size() > 1 && path[1] == ':'))
        return {sibling, normalize_path(path)};
    return {normalize_path(directory + path), sibling};
}

}  // namespace

std::string normalize_path(const std::string& path) {
    return to_utf8(from_utf8(path).lexically_normal());
}

std::string_view get_file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

Sources::Sources(ErrorState& errors, const ReadFile& read, const Limits& limits)
    : errors_(errors),
      read_(read),
      file_bytes_(errors, limits.file_bytes, "bytes of files (Limits::file_bytes)"),
      text_bytes_(errors, limits.text_bytes, "bytes of text (Limits::text_bytes)"),
      text_values_(errors, limits.text_values, "values in text (Limits::text_values)") {}

const SourceFile* Sources::try_read_file(const std::string& path) {
    if (errors_.has_failed()) return nullptr;
    auto entry = cache_.find(path);
    if (entry == cache_.end()) {
        if (!files_.consume(1)) return nullptr;
        Result<Bytes> bytes =
            read_ ? read_(path) : Error{ErrorCode::io, "cannot be read: no callback was given"};
        if (bytes) {
            count_file_bytes(bytes->size());
        } else if (bytes.error().code != ErrorCode::io) {
            errors_.check_result(bytes);
        }
        if (errors_.has_failed()) return nullptr;
        entry = cache_
                    .emplace(path,
                             bytes ? Result<SourceFile>({path, *std::move(bytes)}) : bytes.error())
                    .first;
    }
    return entry->second ? &*entry->second : nullptr;
}

const SourceFile* Sources::read_file(const std::string& path) {
    const SourceFile* file = try_read_file(path);
    if (!errors_.has_failed()) errors_.check_result(cache_.find(path)->second);
    return file;
}

const SourceFile* Sources::try_find_file(const std::string& referrer, std::string_view reference) {
    for (const std::string& path : list_candidate_paths(errors_, referrer, reference)) {
        if (const SourceFile* file = try_read_file(path)) return file;
    }
    return nullptr;
}

const SourceFile* Sources::find_file(const std::string& referrer, std::string_view reference) {
    if (const SourceFile* file = try_find_file(referrer, reference)) return file;
    const std::vector<std::string> paths = list_candidate_paths(errors_, referrer, reference);
    // Reports the cached error of the most likely path.
    if (!paths.empty()) return read_file(paths.front());
    errors_.fail("the path is empty");
    return nullptr;
}

std::string Sources::read_text(std::span<const std::uint8_t> bytes) {
    return text_bytes_.consume(std::ssize(bytes)) ? decode_text(errors_, bytes) : std::string();
}

Document Sources::read_document(const SourceFile& file) {
    const std::string text = read_text(file.bytes);
    if (is_document(text)) return parse_document(errors_, text, text_values_);
    // A parser's message could quote a private file that a malicious one refers to.
    errors_.fail("not a JSON or XML file");
    return {&errors_};
}

}  // namespace urto::assets::detail
