// Reads a long list of settings in order: a function's arguments, or the fields of a composite value.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "pg/bridge/choice.hpp"
#include "pg/bridge/function.hpp"

namespace forensics::pg {

class Settings {
 public:
  explicit Settings(const Call& function);
  Settings(std::string_view name, NullableDatum row);

  // NULL is an error that names the setting.
  NullableDatum take(std::string_view name);

  template <typename T>
  void read(std::string_view name, T& setting) {
    setting = from_datum<T>(take(name));
  }

  template <typename Enum>
  void read(std::string_view name, Enum& setting, std::span<const std::string_view> choices) {
    setting = choose<Enum>(name, from_datum<std::string>(take(name)), choices);
  }

  // NULL leaves the setting as it is.
  template <typename T>
  void read_if_given(T& setting) {
    const NullableDatum value = values_.at(next_++);
    if (!value.isnull) setting = from_datum<T>(value);
  }

 private:
  std::vector<NullableDatum> values_;
  std::size_t next_ = 0;
};

}  // namespace forensics::pg
