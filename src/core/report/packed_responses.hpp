// One sitting's scores and times in about five bytes a response, the same on every platform. The options
// chosen are left out, since beside the scores they would give away the key.
//
// A response is a base-128 number, then a little-endian float for each of the log time and the points that it
// has. From its lowest bit, the number holds score + 1 (two bits), whether there is a time, whether there are
// points, and the step from the previous item.
#pragma once

#include <string>
#include <string_view>

#include "core/data/responses.hpp"

namespace forensics {

void append_packed(const Responses& responses, std::size_t sitting, std::string& bytes);

// An exam of that one sitting, whose points are NaN where there were none. Throws on any other bytes.
Responses unpack_responses(std::string_view bytes);

}  // namespace forensics
