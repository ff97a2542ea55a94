// Stores a few integer keys in a model of a Lua 5.4 table, with no interpreter, and prints the
// events as JSON, one a line.
#include <iostream>

#include "core/model/store.h"
#include "core/trace/json_encoder.h"

int main() {
  using namespace moonscope;
  const Rules rules = rulesFor(LuaVersion::Lua54);
  const StringPool strings;
  model::Table table;

  const auto print = [&]<class E>(const E& event) {
    json::Writer out(std::cout);
    json::Encoder encoder(out, strings);
    out.beginObject();
    out.key("type").word(E::name);
    E::fields(event, encoder);
    out.endObject();
    out.finish();
  };
  for (const int key : {100, 107, 121, 109, 101, 104}) {
    model::set(rules, table, {Value::integer(key)}, Value::boolean(true), model::NewIndex::Absent,
               print);
  }
}
