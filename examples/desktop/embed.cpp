// An SDL2 and OpenGL program that sets its GL state once and uses Lutin only to draw a panel between two of its own
// draw calls. `embed FILE.png` saves the third frame to FILE.png and exits.
#include <SDL.h>
#include <SDL_opengl.h>

#include <cstdio>
#include <lutin/embed.hpp>
#include <string>

namespace {

constexpr lutin::Size window_size = {640, 400};

void draw_triangle(float x, float angle) {
  glLoadIdentity();
  glTranslatef(x, 0, 0);
  glScalef(0.4F, 0.64F, 1);
  glRotatef(angle, 0, 0, 1);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void draw_panel(lutin::Canvas& canvas, int frame_number) {
  canvas.clear();
  canvas.set_fill_style("#f4f0e4d8");
  canvas.begin_path();
  canvas.round_rect(170, 130, 300, 140, 18);
  canvas.fill();
  canvas.set_fill_style("#203050");
  canvas.set_text_align(lutin::TextAlign::center);
  canvas.set_font("bold 30px sans-serif");
  canvas.fill_text("Drawn by Lutin", 320, 195);
  canvas.set_font("18px sans-serif");
  canvas.fill_text("in SDL's frame " + std::to_string(frame_number), 320, 228);
}

void save_frame(const char* path) {
  lutin::ImageData pixels(window_size);
  for (int y = 0; y < window_size.height; ++y)
    glReadPixels(0, window_size.height - 1 - y, window_size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixels.at(0, y));
  lutin::Image(pixels).save_png(path);
}

void run_main_loop(SDL_Window* window, const char* screenshot_path) {
  static constexpr float vertices[] = {0, 1, -0.87F, -0.5F, 0.87F, -0.5F};
  static constexpr float colors[] = {1, 0.3F, 0.3F, 0.3F, 1, 0.4F, 0.3F, 0.5F, 1};
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  glVertexPointer(2, GL_FLOAT, 0, vertices);
  glColorPointer(3, GL_FLOAT, 0, colors);
  glClearColor(0.08F, 0.1F, 0.16F, 1);

  const lutin::GlHost host(SDL_GL_GetProcAddress);
  lutin::Canvas canvas = host.make_canvas(window_size);
  for (int frame_number = 1; !SDL_QuitRequested(); ++frame_number) {
    glClear(GL_COLOR_BUFFER_BIT);
    draw_triangle(-0.5F, static_cast<float>(frame_number));
    draw_panel(canvas, frame_number);
    host.draw_over(canvas);
    draw_triangle(0.6F, static_cast<float>(frame_number));

    if (screenshot_path != nullptr && frame_number == 3) return save_frame(screenshot_path);
    SDL_GL_SwapWindow(window);
    SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
    SDL_Delay(10);
  }
}

}  // namespace

int main(int argc, char** argv) {
  SDL_Window* window = SDL_CreateWindow("Embed", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, window_size.width,
                                        window_size.height, SDL_WINDOW_OPENGL);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
    std::fprintf(stderr, "embed: %s\n", SDL_GetError());
    return 1;
  }
  run_main_loop(window, argc > 1 ? argv[1] : nullptr);
  SDL_Quit();
  return 0;
}
