#include "runtime/app/options.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <functional>
#include <limits>

#include "core/css.hpp"
#include "core/files.hpp"
#include "core/numbers.hpp"
#include "core/usage_error.hpp"
#include "runtime/replay/tick_limits.hpp"
#include "system/platform/system.hpp"

namespace lutin::detail {
namespace {

using Handler = std::function<void(const std::string& text)>;

[[noreturn]] void throw_invalid_value(std::string_view expected, std::string_view text) {
  throw UsageError(fmt::format("must be {}, not '{}'", expected, text));
}

/// CLI11's own conversions read "010" as octal, wrap negative numbers and follow the locale.
template <class T, class Target>
Handler make_number_handler(Target& target, T min, T max) {
  return [&target, min, max](const std::string& text) {
    const auto value = parse_number<T>(text);
    if (!value || *value < min || *value > max) {
      throw_invalid_value(fmt::format("a {}number from {} to {}", std::is_integral_v<T> ? "whole " : "", min, max),
                          text);
    }
    const T actual = *value;
    target = actual;
  };
}

/// Rejects a name whose extension differs from `extension`, unless either is empty.
Handler make_path_handler(std::string& target, std::string_view extension = {}) {
  return [&target, extension](const std::string& text) {
    if (text.empty() || text.starts_with("--")) throw_invalid_value("a path", text);
    const std::string_view actual = get_file_extension(text);
    if (!extension.empty() && !actual.empty() && !is_keyword(actual, extension))
      throw_invalid_value(fmt::format("a {} file", extension), text);
    target = text;
  };
}

Handler make_video_path_handler(std::string& target) {
  return [&target](const std::string& text) {
    if (!find_keyword(get_file_extension(text), video_extensions))
      throw_invalid_value("a .mp4, .webm, .mkv or .mov file", text);
    make_path_handler(target)(text);
  };
}

Handler make_choice_handler(std::string& target, std::string_view choices) {
  return [&target, choices](const std::string& text) {
    const bool listed = fmt::format("|{}|", choices).contains(fmt::format("|{}|", text));
    if (!listed || text.contains('|')) throw_invalid_value(choices, text);
    target = text;
  };
}

Handler make_assignment_handler(std::vector<Assignment>& target) {
  return [&target](const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0) throw_invalid_value("NAME=VALUE", text);
    target.push_back({text.substr(0, equals), text.substr(equals + 1)});
  };
}

void add_option(CLI::App& parser, const std::string& name, const std::string& value, const std::string& help,
                const Handler& handler) {
  const auto handle_all = [name, handler](const CLI::results_t& texts) {
    try {
      for (const std::string& text : texts) handler(text);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{} {}", name, error.what()));
    }
    return true;
  };
  parser.add_option(name, handle_all, help)->option_text(value)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_standard_flags(CLI::App& parser, Options& options) {
  parser.add_flag("--headless", options.headless, "Run with no window, in simulated time");
  add_option(parser, "--ticks", "N", "Stop after N ticks",
             make_number_handler<std::int64_t>(options.ticks, 0, max_tick_count));
  add_option(parser, "--tick-rate", "N", "Ticks a second", make_number_handler(options.tick_rate, min_rate, max_rate));
  add_option(parser, "--fps", "N", "Frames a second", make_number_handler(options.fps, min_rate, max_rate));
  add_option(parser, "--seed", "N", "The random seed",
             make_number_handler<std::uint64_t>(options.seed, 0, std::numeric_limits<std::uint64_t>::max()));
  add_option(parser, "--set", "NAME=VALUE", "Set a tunable; may be repeated",
             make_assignment_handler(options.assignments));
  add_option(parser, "--record", "FILE", "Write a replay", make_path_handler(options.outputs.record));
  add_option(parser, "--replay", "FILE", "Handler input from a replay", make_path_handler(options.replay));
  add_option(parser, "--saves", "DIR", "Keep saved values in this directory", make_path_handler(options.saves));
  add_option(parser, "--screenshot", "FILE.png", "Write the last frame",
             make_path_handler(options.outputs.screenshot, ".png"));
  add_option(parser, "--gif", "FILE.gif", "Write the whole run", make_path_handler(options.outputs.gif, ".gif"));
  add_option(parser, "--video", "FILE", "Write the whole run with its sound, through ffmpeg",
             make_video_path_handler(options.outputs.video));
  add_option(parser, "--scale", "X", "Draw a headless run at X times its size",
             make_number_handler(options.scale, 0.01, 16.0));
  add_option(parser, "--report", "FILE", "Write how the run ended, as JSON; - is standard output",
             make_path_handler(options.outputs.report));
  add_option(parser, "--renderer", "auto|cpu|gl", "What draws", make_choice_handler(options.renderer, "auto|cpu|gl"));
  add_option(parser, "--threads", "N", "Limit the CPU renderer's threads",
             make_number_handler(options.threads, 1, 1024));
  add_option(parser, "--simd", "best|baseline", "Limit its instruction set",
             make_choice_handler(options.simd, "best|baseline"));
  parser.footer("In a window, F3 shows timings, watches and tunables, F5 freezes, F6 steps and F11 fills the screen.");
}

void add_game_flag(CLI::App& parser, const Flag& flag, Options& options) {
  const auto handler = [&](const std::string& text) { options.flags[flag.name] = text; };
  if (!flag.value.empty()) return add_option(parser, "--" + flag.name, flag.value, flag.help, handler);
  parser.add_flag_callback("--" + flag.name, [handler] { handler(""); }, flag.help);
}

/// One output would otherwise silently replace another, or the replay that is being read.
void check_distinct_files(const Options& options) {
  const std::pair<std::string_view, std::string_view> files[] = {{"--replay", options.replay},
                                                                 {"--record", options.outputs.record},
                                                                 {"--screenshot", options.outputs.screenshot},
                                                                 {"--gif", options.outputs.gif},
                                                                 {"--video", options.outputs.video},
                                                                 {"--report", options.outputs.report}};
  for (const auto* a = std::begin(files); a != std::end(files); ++a) {
    for (const auto* b = a + 1; b != std::end(files); ++b) {
      if (a->second.empty() || b->second.empty() || !is_same_file(a->second, b->second)) continue;
      throw UsageError(fmt::format("{} and {} name the same file, {}", a->first, b->first, a->second));
    }
  }
}

}  // namespace

Options parse_options(const Settings& settings, const std::string& program, std::span<const std::string> arguments) {
  Options options;
  if (arguments.empty()) return options;
  CLI::App parser(settings.title, program);
  const std::string version = settings.version.empty() ? "" : " " + settings.version;
  parser.set_version_flag("--version", fmt::format("{}{} (Lutin {})", settings.title, version, LUTIN_VERSION));
  for (const Flag& flag : settings.flags) add_game_flag(parser, flag, options);
  parser.allow_windows_style_options(false);  // A path may start with a slash.
  parser.allow_extras(in_browser);            // Links acquire query parameters that mean nothing to a game.
  if (settings.developer) add_standard_flags(parser, options);
  try {
    parser.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    return {.info_text = parser.help()};
  } catch (const CLI::CallForVersion& version_request) {
    return {.info_text = fmt::format("{}\n", version_request.what())};
  } catch (const CLI::ExtrasError&) {
    throw UsageError(fmt::format("there is no flag {}. {}--help lists the flags.", parser.remaining().front(),
                                 settings.developer ? "" : "This game is for players, so the standard ones are off. "));
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}. --help lists the flags.", error.what()));
  }
  check_distinct_files(options);
  // These are written later, when the game may have changed the working directory.
  OutputPaths& outputs = options.outputs;
  for (std::string* path :
       {&outputs.record, &outputs.screenshot, &outputs.gif, &outputs.video, &outputs.report, &options.saves}) {
    if (!path->empty() && *path != "-") *path = make_absolute_path(*path);
  }
  return options;
}

}  // namespace lutin::detail
