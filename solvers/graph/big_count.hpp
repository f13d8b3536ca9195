#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace zermelo::solvers {

// Exact at any size.
using BigCount = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

}  // namespace zermelo::solvers
