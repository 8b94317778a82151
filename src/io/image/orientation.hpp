// The EXIF orientation, by which a camera says how its picture is to be turned and flipped.
#pragma once

#include <string_view>

#include "io/image/picture.hpp"

namespace fewest::io {

// From 1 to 8, in an EXIF block that begins with its TIFF header. It is 1 if the block does not say.
int exif_orientation(std::string_view tiff);

// The same picture, giving its pixels where its orientation puts them.
Picture made_upright(Picture stored);

}  // namespace fewest::io
