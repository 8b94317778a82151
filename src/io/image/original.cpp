#include "io/image/original.hpp"

#include <cassert>

#include "io/input/input_access.hpp"
#include "io/provenance.hpp"

namespace fewest::io {

bool has_picture(const grid::Reading& reading) { return provenance_of(reading).picture.has_value(); }

Status for_each_original_pixel(const grid::Reading& reading, const std::function<void(grid::Cell, Colour)>& visit,
                               const Options& budgets) {
  assert(has_picture(reading));
  const OriginalPicture& original = *provenance_of(reading).picture;
  return text::within_budget(budgets, [&](text::Budget& budget) {
    const text::Content content =
        original.file.empty() ? original.kept : InputAccess(Input::file(original.file)).read_all(budget);
    const Source source(content.bytes, original.name);
    const auto picture = picture_in(source, original.obeys_exif);
    if (!picture || picture->rows != reading.map.rows() || picture->cols != reading.map.cols())
      source.fail("the picture changed while it was in use");
    picture->for_each_pixel([&](grid::Cell cell, Colour colour) {
      budget.spend(1);
      visit(cell, colour.over_white());
    });
  });
}

}  // namespace fewest::io
