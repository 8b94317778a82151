#pragma once

#include "draw/field_text.hpp"
#include "draw/pictures/drawing.hpp"

namespace fewest::show {

// A field's distances as colours, above their legend.
Drawing heat_map(const FieldView& view, const std::string& name);

}  // namespace fewest::show
