#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace fewest::test {

inline std::string content_of(const std::filesystem::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return content.str();
}

// A folder that lasts as long as a test.
class Folder {
 public:
  Folder() {
    std::random_device random;
    do {
      path = std::filesystem::temp_directory_path() / ("fewest-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path));
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path); }

  std::filesystem::path write(const std::string& name, std::string_view content) const {
    std::ofstream(path / name, std::ios::binary) << content;
    return path / name;
  }

  std::vector<std::filesystem::path> files(const std::string& inner = "") const {
    std::error_code absent;
    return {std::filesystem::directory_iterator(path / inner, absent), {}};
  }

  std::filesystem::path path;
};

}  // namespace fewest::test
