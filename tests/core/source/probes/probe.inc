/* Included before every file of a probed Lua. The C type of a variable decides how it is read. */
void probe_begin(const char *place), probe_name(const char *name), probe_end(void);
void probe_number(long long number), probe_counts(const void *counts, int most);
void probe_value(const void *value), probe_string(const void *string);
void probe_table(const void *table), probe_pointer(const void *pointer);
void probe_old_node(const void *node, const void *first);
void probe_owner(const void *table), probe_owner_value(const void *value);

#define PROBE_OWNER(x) _Generic((x), Table *: probe_owner, default: probe_owner_value)(x)
#define PROBE_READ(x) _Generic((x), Table *: probe_table, TString *: probe_string, \
  TValue *: probe_value, const TValue *: probe_value, \
  default: _Generic((x), StkId: probe_value, default: probe_number))(x)
