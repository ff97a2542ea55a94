// The terminal that a command may have, and Ctrl-C.
#pragma once

namespace moonscope {

bool outputIsTerminal();
bool errorIsTerminal();

// From now on Ctrl-C removes half-written files, and a limit on their size is an error to report.
void guardFilesFromSignals();

// While one exists, Ctrl-C is only noted, so that the work can end in order. It takes
// effect on destruction; a second Ctrl-C does at once.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  ~DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;

  static bool pending();
};

}  // namespace moonscope
