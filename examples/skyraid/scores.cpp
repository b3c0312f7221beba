#include "scores.hpp"

#include <algorithm>

namespace raid {
namespace {

constexpr int row_count = 8;

struct HighScore {
  std::string key;  ///< The saved values are KEY.pilot and KEY.points.
  std::string pilot;
  int points = 0;
};

/// Returns the scores in descending order. Each has a unique save key, so two instances of the game never write the
/// same key.
std::vector<HighScore> load_scores(const Saves& saves) {
  std::vector<HighScore> scores;
  for (const auto& [name, value] : saves.all()) {
    if (!name.starts_with("scores.") || !name.ends_with(".points")) continue;
    const std::string key = name.substr(0, name.rfind('.'));
    scores.push_back({.key = key, .pilot = saves.get<std::string>(key + ".pilot", ""), .points = value.as<int>()});
  }
  std::ranges::stable_sort(scores, std::greater(), &HighScore::points);
  return scores;
}

std::optional<int> find_score_row(const Saves& saves, int points) {
  const auto row =
      std::ranges::count_if(load_scores(saves), [&](const HighScore& score) { return score.points >= points; });
  return points > 0 && row < row_count ? std::optional(static_cast<int>(row)) : std::nullopt;
}

void add_score(Saves& saves, const std::string& pilot, int points, std::uint64_t nonce) {
  std::string key = "scores.flight-" + std::to_string(nonce) + "-" + std::to_string(points) + "-" + pilot;
  while (saves.has(key + ".points")) key += '+';
  saves.set(key + ".pilot", pilot);
  saves.set(key + ".points", points);
  const std::vector<HighScore> scores = load_scores(saves);
  for (std::size_t row = row_count; row < scores.size(); ++row) {
    saves.erase(scores[row].key + ".pilot");
    saves.erase(scores[row].key + ".points");
  }
}

}  // namespace

HighScoreScene::HighScoreScene(std::optional<int> new_row) : MenuScene("scores", "High scores") {
  menu.width = 520;
  std::vector<HighScore> scores = load_scores(app.saves);
  scores.resize(row_count);
  for (int row = 0; row < row_count; ++row) {
    const int points = scores[row].points;
    menu.add(std::to_string(row + 1) + "   " + scores[row].pilot, menu.on_back,
             [points] { return points > 0 ? std::to_string(points) : "–"; });
  }
  menu.add("Back", menu.on_back);
  menu.select(new_row.value_or(row_count));
}

ResultScene::ResultScene(Resources& resources, bool won, int score)
    : Scene(won ? "victory" : "game over"),
      resources_(resources),
      won_(won),
      score_(score),
      row_(find_score_row(app.saves, score)) {
  see_through = true;
  name_field_.text = app.saves.get<std::string>("pilot", "ACE");
  name_field_.max_length = 12;
  timeline.start().tween(displayed_score_, score, 1.2, ease::out_cubic).call([this] {
    accepts_input_ = true;
    if (!row_) return;
    name_field_.focus();
    app.set_text_area(name_field_.box);
  });
}

void ResultScene::update(const Tick& tick) {
  if (!accepts_input_) return;
  const Input& input = tick.input;
  const bool still_firing = input.repeated(Key::space) && !input.pressed(Key::space);
  if (row_ && !still_firing) {
    name_field_.update(input);
    edit_name_with_gamepad(input);
  }
  const bool done = row_ ? !name_field_.focused() : input.any_pressed().has_value();
  if (!done && !input.pressed(Pad::south) && !input.pressed(Pad::start)) return;
  if (row_) {
    name_field_.accept();
    app.saves.set("pilot", name_field_.text);
    row_ = find_score_row(app.saves, score_);  // Another instance of the game may have added a score.
    add_score(app.saves, name_field_.text, score_, Random(tick.random).bits());
  }
  show_title(scenes, resources_, row_);
}

/// Edits the name with the d-pad: up and down cycle the last letter, right appends a letter, and left deletes one.
void ResultScene::edit_name_with_gamepad(const Input& input) {
  const int letter_step = (input.pressed(Pad::up) ? 1 : 0) - (input.pressed(Pad::down) ? 1 : 0);
  if (letter_step == 0 && !input.pressed(Pad::left) && !input.pressed(Pad::right)) return;
  name_field_.accept();
  std::string& text = name_field_.text;
  std::erase_if(text, [](char letter) { return letter < 'A' || letter > 'Z'; });
  if (input.pressed(Pad::left) && !text.empty()) text.pop_back();
  if (text.empty() || (input.pressed(Pad::right) && std::ssize(text) < name_field_.max_length)) text += 'A';
  text.back() = static_cast<char>('A' + (text.back() - 'A' + letter_step + 26) % 26);
  name_field_.focus();
}

void ResultScene::draw(Canvas& canvas, const Frame& /*frame*/) const {
  canvas.set_fill_style(scenes.style.panel);
  canvas.begin_path();
  canvas.round_rect(380, 160, 520, 380, 20);
  canvas.fill();
  draw_shadowed_text(canvas, won_ ? "The sky is clear" : "Shot down", {640, 225}, "italic bold 52px sans-serif");
  draw_shadowed_text(canvas, std::to_string(displayed_score_), {640, 305}, "bold 60px sans-serif", TextAlign::center,
                     "gold");
  if (!accepts_input_) return;
  if (row_) {
    static const WidgetStyle large_style{.size = 28, .bold = true, .accent = "#ffc247"};
    draw_shadowed_text(canvas, "A high score! Your name:", {640, 378}, "22px sans-serif");
    name_field_.draw(canvas, large_style);
  }
  draw_shadowed_text(canvas, "Press Enter or A", {640, 500}, "20px sans-serif");
}

}  // namespace raid
