#include "draw/pictures/spread.hpp"

namespace fewest::show {

Animation animate(const MazeScene& scene, const Spread& spread, const Journey& journey) {
  const Film film(spread, journey.route);
  const auto frame = [&, film, line = scene.line_of(journey.route)](int number) {
    const Film::Shot shot = film.shot(number);
    Bitmap blocks = scene.backdrop();
    for (std::size_t block = 0; block < blocks.pixels.size(); ++block) {
      const Spread::Stage stage = spread.stage(block, shot.time, shot.since);
      if (stage == Spread::Stage::unreached) continue;
      const double age = static_cast<double>(spread.reached_at(block)) / static_cast<double>(spread.end() + 1);
      const Colour tint =
          stage == Spread::Stage::frontier ? colour::orange : colour::paper.towards(colour::sky, 0.3 + 0.5 * age);
      blocks.pixels[block] = blocks.pixels[block].towards(tint, scene.zoom.shrink > 1 ? 0.7 : 0.9);
    }
    Drawing drawing = scene.drawing(std::move(blocks));
    if (shot.traced > 0) scene.add_line(drawing, line, shot.traced);
    scene.add_ends(drawing, journey.start, journey.goal, line.corridor);
    return Animation::Frame{std::move(drawing), shot.hundredths};
  };
  return {film.frames(), frame};
}

}  // namespace fewest::show
