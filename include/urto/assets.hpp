#pragma once

// Files that artists export. Link with urto::assets.
#include <urto/assets/asset.hpp>
#include <urto/assets/image_file.hpp>
#include <urto/assets/limits.hpp>
#include <urto/assets/load.hpp>
