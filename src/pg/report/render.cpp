// Fills one of the compiled-in Mustache templates from jsonb. Every value is escaped for HTML.
#include <kainjow/mustache.hpp>
#include <map>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/data/cells.hpp"

#include "pg/bridge/function.hpp"

extern "C" {
#include <utils/jsonb.h>
}

namespace forensics::pg {
namespace {

namespace mustache = kainjow::mustache;

const std::map<std::string, std::string_view>& templates() {
  static const std::map<std::string, std::string_view> kByFileName{
#include "templates.inc"
  };
  return kByFileName;
}

mustache::data convert(JsonbContainer* container, int depth);

// Null becomes false, which prints nothing and hides any outer value of the same name.
mustache::data convert(const JsonbValue& value, int depth) {
  switch (value.type) {
    case jbvBinary:
      return convert(value.val.binary.data, depth + 1);
    case jbvString:
      return std::string(value.val.string.val, value.val.string.len);
    case jbvNumeric:
      return call([&] {
        return DatumGetCString(DirectFunctionCall1(numeric_out, PointerGetDatum(value.val.numeric)));
      });
    default:
      return value.type == jbvBool && value.val.boolean;
  }
}

mustache::data convert(JsonbContainer* container, int depth) {
  constexpr int kDeepest = 16;
  if (depth > kDeepest) throw Error(ErrorKind::kLimitExceeded, "a report's data is nested too deeply");
  mustache::data data(JsonContainerIsArray(container) ? mustache::data::type::list
                                                      : mustache::data::type::object);
  JsonbIterator* iterator = call([&] { return JsonbIteratorInit(container); });
  std::string key;
  for (JsonbValue value{};;) {
    poll_interrupt();
    const JsonbIteratorToken token = call([&] { return JsonbIteratorNext(&iterator, &value, true); });
    if (token == WJB_DONE) return data;
    if (token == WJB_KEY) key.assign(value.val.string.val, value.val.string.len);
    if (token == WJB_ELEM) data.push_back(convert(value, depth));
    // Mustache would take a value with a template's name for that template.
    if (token == WJB_VALUE && !templates().contains(key)) data[key] = convert(value, depth);
  }
}

}  // namespace

SQL_FUNCTION(render_report) {
  const auto name = call.argument<std::string>(0);
  if (!templates().contains(name))
    throw Error(ErrorKind::kNotFound, concat("there is no template ", quote(name)));
  Jsonb* json = pg::call([&] { return DatumGetJsonbP(call.info->args[1].value); });
  if (!JB_ROOT_IS_OBJECT(json))
    throw Error(ErrorKind::kInvalidArgument, "a report's data must be a JSON object");

  mustache::data data = convert(&json->root, 0);
  for (const auto& [file, text] : templates()) data[file] = std::string(text);
  mustache::mustache page{std::string(templates().at(name))};
  std::string html;
  page.render(data, [&](const std::string& line) {
    poll_interrupt();
    if (html.size() + line.size() > MaxAllocSize / 2)
      throw Error(ErrorKind::kLimitExceeded, "the report is too large");
    html += line;
  });
  if (!page.is_valid()) throw std::logic_error(page.error_message());
  return call.result(html);
}

}  // namespace forensics::pg
