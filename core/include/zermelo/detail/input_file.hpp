#pragma once

#include <string>

namespace zermelo::detail {

// The text of a file, or of stdin for "-", with "\n" for every kind of line end and without a byte-order mark.
// Throws Error if it cannot be read, is not text, or is larger than `most_mebibytes`.
std::string read_text_file(const std::string& path, std::size_t most_mebibytes);

// Of its bytes. Throws Error if it cannot be read.
std::string digest_of_plugin(const std::string& path);

}  // namespace zermelo::detail
