#include <map>
#include <string>

#include "cli/commands/commands.hpp"
#include "cli/run.hpp"

int main(int argc, char** argv) {
  using namespace fewest::cli;
  return run({argv + 1, argv + argc}, [](const Arguments& arguments, Console& console) {
    PuzzleWork work;
    if (arguments.command == "puzzle") return puzzle(arguments, console, work);
    if (arguments.command == "census") return census(arguments, console, work);
    const std::map<std::string, Command> commands{{"maze", maze},       {"routes", routes},   {"matrix", matrix},
                                                  {"prepare", prepare}, {"field", field},     {"generate", generate},
                                                  {"check", check},     {"compare", compare}, {"tables", tables}};
    return commands.at(arguments.command)(arguments, console);
  });
}
