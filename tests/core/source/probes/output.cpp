// What the probes see goes into the trace as standard error, and so bears the step of that moment.
#include "core/record/process/channel.h"

// NOLINTNEXTLINE(readability-identifier-naming): for probe.c
extern "C" void probe_send(const char* bytes, std::size_t count) {
  using namespace moonscope;
  worker::channel.note(protocol::Note::Output, worker::channel.step(), Stream::Error,
                       std::string_view{bytes, count});
}
