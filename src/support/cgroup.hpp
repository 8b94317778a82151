#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace fewest::support {

// The folders of this process's Linux control group and of its ancestors, for one controller and
// in either version of the interface. A limit in any of them applies.
inline std::vector<std::filesystem::path> control_groups(std::string_view controller) {
  std::vector<std::filesystem::path> groups;
  std::ifstream in("/proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(in, id, ':') && std::getline(in, controllers, ':') && std::getline(in, path);) {
    if (!controllers.empty() && controllers.find(controller) == std::string::npos) continue;
    groups.push_back(std::filesystem::path("/sys/fs/cgroup") / controllers);
    for (const auto& part : std::filesystem::path(path).relative_path()) groups.push_back(groups.back() / part);
  }
  return groups;
}

}  // namespace fewest::support
