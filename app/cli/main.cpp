#include "app/cli/program.h"

int main(int argc, char** argv) {
  return moonscope::convert<int>(moonscope::cli::runProgram({argv + 1, argv + argc}));
}
