// Tells the user where the time goes.
#pragma once

namespace sheer::driver {

/// Lives while a program is compiled. On a terminal, it shows the stage once two seconds have
/// passed.
class Progress {
public:
  /// With `reportsTimes`, it ends by printing the time of each stage.
  explicit Progress(bool reportsTimes);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Takes the line off the terminal for good, so that messages can be printed.
  static void hide();

private:
  bool reportsTimes_;
};

} // namespace sheer::driver
