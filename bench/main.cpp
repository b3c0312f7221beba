#include <CLI/CLI.hpp>
#include <exception>

#include "core/simd.hpp"
#include "harness.hpp"

int main(int argc, char** argv) {
  bench::Options options;
  std::size_t simd = 0;
  CLI::App flags("Benchmarks Lutin against peer libraries.", "lutin-bench");
  flags.add_flag("--quick", options.quick, "Use a shorter measurement time");
  flags.add_flag("--json", options.json, "Print a line of JSON for each workload and peer");
  flags.add_option("--seed", options.seed, "The seed of the scenes");
  flags.add_option("--only", options.workload_prefix, "Run the workloads whose names start with this");
  flags.add_option("--peers", options.peers, "Compare only with these peers")->delimiter(',');
  flags.add_option("--pictures", options.picture_directory, "Save each backend's image in this directory");
  flags.add_option("--skip-simd", simd, "Disable this many of the CPU's best SIMD targets in Lutin")
      ->check(CLI::Range(std::size_t{0}, lutin::detail::get_simd_targets().size() - 1));
  try {
    flags.parse(argc, argv);
    lutin::detail::use_simd_target(lutin::detail::get_simd_targets()[simd]);
    return bench::run_suites(options);
  } catch (const CLI::ParseError& error) {
    return flags.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    bench::print_note(error.what());
    return 1;
  }
}
