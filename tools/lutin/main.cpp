#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "commands.hpp"

namespace {

using namespace lutin::command;

void add_render_command(CLI::App& app, int& status) {
  const auto options = std::make_shared<RenderOptions>();
  CLI::App* command = app.add_subcommand("render", "Draw an image, a sheet or a map to a PNG");
  command->add_option("FILE", options->file, "The image, sheet or map")->required();
  command->add_option("-o,--output", options->output, "The output file")->type_name("OUT.png")->required();
  command->add_option("--level", options->level, "The level of an LDtk project; without it, the first")
      ->type_name("[WORLD.]NAME");
  command->add_option("--time", options->time_ms, "Draw animations at this time, in milliseconds")
      ->type_name("MS")
      ->check(CLI::Range(0.0, 1e15).description(""));
  command->add_flag("--objects", options->objects, "Draw a map's tile objects too");
  command->callback([options, &status] { status = run_render(*options); });
}

void add_view_command(CLI::App& app, int& status) {
  const auto options = std::make_shared<ViewOptions>();
  CLI::App* command = app.add_subcommand("view", "Show an image, a sheet or a map, and reload it when it changes");
  command->add_option("FILE", options->file, "The image, sheet or map")->required();
  command->add_option("--level", options->level, "The level of an LDtk project to start on")->type_name("[WORLD.]NAME");
  command->footer("The flags of every game, such as --screenshot, may follow FILE.")->allow_extras();
  command->callback([options, command, &status] {
    options->game_flags = command->remaining();
    status = run_view(*options);
  });
}

void add_new_command(CLI::App& app, int& status) {
  const auto directory = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("new", "Make a starter game, with a CMake file, an asset and a replay test");
  command->add_option("DIR", *directory, "Its directory. Nothing in it is overwritten")->required();
  command->callback([directory, &status] { status = run_new(*directory); });
}

void add_pack_command(CLI::App& app, int& status) {
  const auto options = std::make_shared<PackOptions>();
  CLI::App* command = app.add_subcommand("pack", "Build a game, and write here a zip that a player unpacks and runs");
  command->add_option("DIR", options->directory, "The game's directory (default: the current one)");
  CLI::Option* web = command->add_flag("--web", options->web, "Pack for a browser");
  command->add_flag("--windows", options->windows, "Pack for Windows")->excludes(web);
  command->callback([options, &status] { status = run_pack(*options); });
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Tools for making games with Lutin", "lutin");
  app.set_version_flag("--version", "lutin " LUTIN_VERSION);
  app.require_subcommand(1);
  int status = 0;
  add_new_command(app, status);
  add_pack_command(app, status);
  add_view_command(app, status);
  add_render_command(app, status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lutin: %s\n", error.what());
    return 1;
  }
  return status;
}
