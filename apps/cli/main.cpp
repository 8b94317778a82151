#include <map>
#include <string>

#include "cli/commands/commands.hpp"
#include "cli/run.hpp"

int main(int argc, char** argv) {
  using namespace fewest::cli;
  return run({argv + 1, argv + argc}, [](const Arguments& arguments, Console& console) {
    const std::map<std::string, Command> commands{{"maze", maze},         {"routes", routes}, {"field", field},
                                                  {"generate", generate}, {"puzzle", puzzle}, {"check", check},
                                                  {"compare", compare},   {"census", census}, {"tables", tables}};
    return commands.at(arguments.command)(arguments, console);
  });
}
