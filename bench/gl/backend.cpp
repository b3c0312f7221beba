#include "gl/backend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <fstream>
#include <string>

#include "harness.hpp"
#include "lutin/canvas.hpp"

namespace bench {

lutin::ImageData make_disc_image(const Workload& workload) {
  lutin::Canvas canvas(workload.size + 2, workload.size + 2);
  canvas.fill_circle(lutin::Vec2(canvas.size()) / 2, workload.size / 2.0);
  lutin::ImageData disc = canvas.snapshot().data();
  for (lutin::Color& pixel : disc.pixels()) pixel = {255, 255, 255, pixel.a};
  return disc;
}

namespace {

/// If `picture_path` is not empty, saves the first frame there and writes GL_RENDERER to `output`. Otherwise writes the
/// minimum time, the CPU time and the backend's details.
void run(const Workload& workload, const Options& options, std::ostream& output, const std::string& picture_path) {
  Scene scene(workload, options.seed);
  const std::unique_ptr<GlBackend> backend = make_backend(scene);
  if (!backend) return;
  const auto finish = reinterpret_cast<void (*)()>(backend->get_proc_address("glFinish"));
  const auto frame = [&] {
    backend->draw();
    finish();
  };
  frame();
  if (!picture_path.empty()) {
    constexpr unsigned renderer = 0x1f01;
    output << reinterpret_cast<const char* (*)(unsigned)>(backend->get_proc_address("glGetString"))(renderer);
    return lutin::Image(backend->read_pixels()).save_png(picture_path);
  }
  const Timing timing = time_frames(options, [&] { scene.advance(); }, frame);
  output << fmt::format("{} {} {}", timing.min_time, timing.cpu, backend->get_details());
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  const auto& all = bench::gl_workloads;
  const auto* workload = std::ranges::find(all, std::string_view(argc > 4 ? argv[1] : ""), &bench::Workload::name);
  if (workload == all.end()) {
    fmt::print(stderr, "usage (run by lutin-bench): {} WORKLOAD SEED quick|full RESULT.txt [PICTURE.png]\n", argv[0]);
    return 2;
  }
  std::ofstream output(argv[4]);
  bench::run(*workload, {.quick = std::string_view(argv[3]) == "quick", .seed = std::stoull(argv[2])}, output,
             argc > 5 ? argv[5] : "");
} catch (const std::exception& error) {
  bench::print_note(error.what());
  return 1;
}
