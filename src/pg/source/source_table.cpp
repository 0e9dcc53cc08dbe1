#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <map>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"

#include "pg/bridge/query.hpp"
#include "pg/source/source_table.hpp"

namespace forensics::pg {
namespace {

// An argument of register_exam that names a column.
struct Role {
  const char* argument;
  std::string_view categories;  // of the types that can serve; empty for any
  const char* expected = "";
};

constexpr Role kScore{"score", "NBSE", "a number, a boolean or text"};
constexpr Role kTime{"rt", "NTS", "a number, an interval or text"};
constexpr Role kChoice{"choice", ""};
constexpr Role kGroups{"groups", ""};
constexpr Role kPosition{"item_position", "NS", "a number or text"};

// What * stands for if the name fits the pattern, in either letter case.
std::optional<std::string> match(std::string_view name, std::string_view pattern) {
  name = trim(name);
  pattern = trim(pattern);
  const std::size_t star = pattern.find('*');
  const std::string folded_name = fold(name);
  const std::string folded_pattern = fold(pattern);
  if (name.size() < pattern.size() || !folded_name.starts_with(folded_pattern.substr(0, star)) ||
      !folded_name.ends_with(folded_pattern.substr(star + 1))) {
    return std::nullopt;
  }
  return std::string(name.substr(star, name.size() - pattern.size() + 1));
}

class Resolver {
 public:
  explicit Resolver(const SourceNames& names)
      : names_(names), table_(quote_name(names.schema) + "." + quote_name(names.table)) {
    query("SELECT name, type::bigint, type_name, category FROM forensics.source_columns(to_regclass($1))",
          {table_}, [&](const Row& row) {
            columns_.push_back({row.get<std::string>(0), static_cast<Oid>(row.get<std::int64_t>(1)),
                                row.get<std::string>(2), row.get<std::string>(3)[0]});
          });
    if (columns_.empty()) {
      throw Error(ErrorKind::kNotFound, concat("the exam's table ", table_, " does not exist"), {},
                  "If it was renamed or moved, register the exam again with replace => true.");
    }
  }

  SourceTable resolve() {
    SourceTable source;
    source.examinee = named({"examinee", ""}, names_.examinee);
    source.attempt = named({"attempt", ""}, names_.attempt);
    source.reference = named({"reference", "BNS", "a boolean, a number or text"}, names_.reference);
    source.taken_at = named({"taken_at", "DS", "a date, a timestamp or text"}, names_.taken_at);
    for (const std::string& group : names_.groups) source.groups.push_back(named(kGroups, group));
    source.responses = names_.item ? std::vector{long_columns()} : wide_columns();
    source.table = table_;
    source.selected = selected_;
    query("SELECT reltuples::float8 FROM pg_class WHERE oid = $1::regclass", {table_},
          [&](const Row& row) { source.estimated_rows = std::max(row.get<double>(0), 0.0); });
    return source;
  }

 private:
  Column select(const Role& role, Column& column) {
    if (!role.categories.empty() && role.categories.find(column.category) == std::string_view::npos) {
      throw Error(ErrorKind::kInvalidArgument,
                  concat("column ", quote(column.name), " cannot serve as ", role.argument),
                  concat("Its type is ", column.type_name, "."),
                  concat("Name a column that holds ", role.expected, "."));
    }
    if (!column) {
      column.index = static_cast<int>(selected_.size());
      selected_.push_back(quote_name(column.name));
    }
    return column;
  }

  // By its exact name or, if only one fits, in another letter case or in SQL's quotes.
  Column named(const Role& role, const std::optional<std::string>& name) {
    if (!name) return {};
    auto found = std::ranges::find(columns_, *name, &Column::name);
    const auto fits = [&](const Column& column) {
      return fold(column.name) == fold(*name) || '"' + column.name + '"' == *name;
    };
    if (found == columns_.end() && std::ranges::count_if(columns_, fits) == 1) {
      found = std::ranges::find_if(columns_, fits);
    }
    if (found == columns_.end()) reject_missing(role, concat("has no column ", quote(*name)));
    return select(role, *found);
  }

  [[noreturn]] void reject_missing(const Role& role, const std::string& lack) const {
    constexpr std::size_t kMostListed = 20;
    std::string list;
    for (std::size_t k = 0; k < std::min(columns_.size(), kMostListed); ++k) {
      list += (k == 0 ? "" : ", ") + quote(columns_[k].name);
    }
    throw Error(ErrorKind::kNotFound, concat("table ", quote(names_.table), " ", lack),
                concat("Its columns are ", list, columns_.size() > kMostListed ? " and more." : "."),
                remedy_for(role));
  }

  std::string remedy_for(const Role& role) const {
    if (&role == &kGroups && names_.groups_hint != nullptr) return names_.groups_hint;
    return concat("Register the exam with ", role.argument, " => '", names_.item ? "name" : "name or pattern",
                  "'", &role == &kTime ? ", or with rt => NULL if the test is untimed." : ".");
  }

  ResponseColumns long_columns() {
    return {.item_name = {},
            .item = named({"item", ""}, names_.item),
            .score = named(kScore, names_.score),
            .rt = named(kTime, names_.rt),
            .choice = named(kChoice, names_.choice),
            .position = named(kPosition, names_.position),
            .visit = named({"visit", "NDS", "a number, a timestamp or text"}, names_.visit)};
  }

  struct Pattern {
    const Role& role;
    std::string text;
    Column ResponseColumns::*field;
    std::map<std::string, Column*> column_of_item = {};
  };

  // The first is the one that says which items there are.
  std::vector<Pattern> patterns() const {
    std::vector<Pattern> patterns;
    const auto add = [&](const Role& role, const std::optional<std::string>& text,
                         Column ResponseColumns::*field) {
      if (!text) return;
      if (std::ranges::count(*text, '*') != 1) {
        throw Error(ErrorKind::kInvalidArgument, concat(role.argument, " must be a pattern in a wide table"),
                    concat("It is ", quote(*text), ", and item is null."),
                    "Write one * where the columns' names have the item, as in 'time_*'.");
      }
      patterns.push_back({role, *text, field});
    };
    add(kScore, names_.score, &ResponseColumns::score);
    add(kChoice, names_.choice, &ResponseColumns::choice);
    add(kTime, names_.rt, &ResponseColumns::rt);
    add(kPosition, names_.position, &ResponseColumns::position);
    return patterns;
  }

  std::vector<ResponseColumns> wide_columns() {
    if (names_.visit) throw Error(ErrorKind::kInvalidArgument, "a wide table cannot have a visit column");
    std::vector<Pattern> all = patterns();
    // A column not yet taken goes to the longest pattern that fits it: q1_time to q*_time, not q*.
    for (Column& column : columns_) {
      const auto fit = [&](const Pattern& pattern) {
        return match(column.name, pattern.text) ? pattern.text.size() : 0;
      };
      Pattern& best = *std::ranges::max_element(all, {}, fit);
      if (const auto item = match(column.name, best.text); item && !column)
        best.column_of_item[*item] = &column;
    }
    if (all[0].column_of_item.empty())
      reject_missing(all[0].role, concat("has no column like ", quote(all[0].text)));

    std::vector<ResponseColumns> responses;
    for (const auto& [item, first] : all[0].column_of_item) {
      ResponseColumns& columns = responses.emplace_back();
      columns.item_name = item;
      for (Pattern& pattern : all) {
        const auto found = pattern.column_of_item.find(item);
        if (found == pattern.column_of_item.end()) {
          reject_missing(pattern.role, concat("has no column like ", quote(pattern.text), " to go with ",
                                              quote(first->name)));
        }
        columns.*pattern.field = select(pattern.role, *found->second);
      }
    }
    return responses;
  }

  const SourceNames& names_;
  std::string table_;
  std::vector<Column> columns_;
  std::vector<std::string> selected_;
};

}  // namespace

std::string SourceTable::query() const {
  return "SELECT " + boost::algorithm::join(selected, ", ") + " FROM " + table;
}

SourceTable resolve_source(const SourceNames& names) { return Resolver(names).resolve(); }

}  // namespace forensics::pg
