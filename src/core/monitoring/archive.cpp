#include "core/monitoring/archive.hpp"

#include "core/common/checksum.hpp"

namespace forensics {

void reject_archive(const std::string& detail) {
  throw Error(ErrorKind::kBadData, "a monitor's state or message cannot be read", detail,
              "Every server needs the same version of exam_forensics.");
}

std::string seal(std::string body) {
  body.insert(body.begin(), kArchiveVersion);
  body += checksum(body);
  return body;
}

std::string_view unseal(std::string_view bytes) {
  if (bytes.size() <= kChecksumSize) reject_archive("It ends too soon.");
  const std::string_view sealed = bytes.substr(0, bytes.size() - kChecksumSize);
  if (checksum(sealed) != bytes.substr(sealed.size())) reject_archive("Its checksum is wrong.");
  if (sealed[0] != kArchiveVersion) {
    reject_archive(
        concat("It has version ", int{sealed[0]}, ", and this server reads ", int{kArchiveVersion}, "."));
  }
  return sealed.substr(1);
}

}  // namespace forensics
