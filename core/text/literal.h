// Values and tables as people read them. The results are always valid UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "core/trace/trace.h"

namespace moonscope {

inline constexpr std::size_t usualLiteralLength = 24;

// As Lua source would write it: 1, 1.0, "1", true. A table, a standard file or a C function goes by
// its name if it has one, and other objects by type and number. A string longer than `longest`
// characters loses its middle, or its ends if only the middle tells it from the strings made around
// it.
std::string literal(const Trace& trace, Value value, std::size_t longest = usualLiteralLength);

// What Lua's `type` gives.
std::string_view typeNameOf(Value value);

// The value of an entry such as rows[1]. A table that is named after that entry is {…}, and
// such a function goes by its number.
std::string literalIn(const Trace& trace, std::string_view entry, Value value,
                      std::size_t longest = usualLiteralLength);

// "t", "config.paths" or "rows[3]"; "unit#3" if that variable also held other tables; "table#7"
// for one that nothing named ever held. No other object has the same name.
std::string tableName(const Trace& trace, TableId table);
// The name without its number, which the tables that one variable held have in common.
std::string stemOfName(const Trace& trace, TableId table);

// t = {}, or the constructor alone for a table that the script assigns to nothing.
std::string creationOf(const Trace& trace, TableId table, std::string_view constructor);

// .name or [104], whichever Lua source would use.
std::string subscript(const Trace& trace, Value key);

// t.name or t[104].
std::string indexing(const Trace& trace, TableId table, Value key);

// \027, as in a Lua string.
std::string decimalEscape(char byte);

// Any bytes as valid UTF-8: those that are not part of a character, or are prose.h's marks, become
// U+FFFD.
std::string displayable(std::string_view bytes);

}  // namespace moonscope
