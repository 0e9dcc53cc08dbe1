#include <array>
#include <cstring>
#include <new>

#include "core/common/error.hpp"

#include "pg/bridge/errors.hpp"

extern "C" {
#include <mb/pg_wchar.h>
}

namespace forensics::pg {
namespace {

// A backend error on its way through C++ frames.
struct BackendError {
  ErrorData* data;
};

int sqlstate_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::kInvalidArgument:
      return ERRCODE_INVALID_PARAMETER_VALUE;
    case ErrorKind::kBadData:
      return ERRCODE_DATA_EXCEPTION;
    case ErrorKind::kLimitExceeded:
      return ERRCODE_PROGRAM_LIMIT_EXCEEDED;
    case ErrorKind::kNotFound:
      return ERRCODE_UNDEFINED_OBJECT;
  }
  return ERRCODE_INTERNAL_ERROR;
}

// What a handler keeps of an exception. It allocates nothing, since that could itself raise.
class Caught {
 public:
  void keep(ErrorData* backend) { backend_ = backend; }

  void keep(int sqlstate, const char* message, const char* detail = "", const char* hint = "") {
    backend_ = nullptr;
    sqlstate_ = sqlstate;
    copy(message, message_);
    copy(detail, detail_);
    copy(hint, hint_);
  }

  [[noreturn]] void raise() const {
    if (backend_ != nullptr) ReThrowError(backend_);
    ereport(ERROR, errcode(sqlstate_), errmsg("%s", message_.data()),
            detail_[0] != '\0' ? errdetail("%s", detail_.data()) : 0,
            hint_[0] != '\0' ? errhint("%s", hint_.data()) : 0);
  }

 private:
  static constexpr int kLongest = 2047;
  using Text = std::array<char, kLongest + 1>;

  static void copy(const char* from, Text& to) {
    strlcpy(to.data(), from, pg_mbcliplen(from, static_cast<int>(strnlen(from, 2 * kLongest)), kLongest) + 1);
  }

  ErrorData* backend_ = nullptr;
  int sqlstate_ = 0;
  Text message_{};
  Text detail_{};
  Text hint_{};
};

}  // namespace

void detail::call_backend(void (*body)(void*), void* closure) {
  MemoryContext context = CurrentMemoryContext;
  ErrorData* volatile error = nullptr;
  PG_TRY();
  { body(closure); }
  PG_CATCH();
  {
    // Not the caller's context, which a destructor may delete on the way out.
    MemoryContextSwitchTo(CurTransactionContext);
    error = CopyErrorData();
    FlushErrorState();
    MemoryContextSwitchTo(context);
  }
  PG_END_TRY();
  if (error != nullptr) throw BackendError{error};
}

void detail::enter_from_backend(void (*body)(void*), void* closure) {
  static Caught caught;
  try {
    body(closure);
    return;
  } catch (const BackendError& error) {
    caught.keep(error.data);
  } catch (const Error& error) {
    caught.keep(sqlstate_of(error.kind), error.what(), error.detail.c_str(), error.hint.c_str());
  } catch (const std::bad_alloc&) {
    caught.keep(ERRCODE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    caught.keep(ERRCODE_INTERNAL_ERROR, "internal error in exam_forensics", error.what());
  } catch (...) {
    caught.keep(ERRCODE_INTERNAL_ERROR, "internal error in exam_forensics");
  }
  caught.raise();
}

void warn(const std::string& message, const std::string& detail) {
  call([&] { ereport(WARNING, errmsg("%s", message.c_str()), errdetail("%s", detail.c_str())); });
}

}  // namespace forensics::pg
