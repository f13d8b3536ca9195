#pragma once

namespace zermelo::benchmark {

// Prints what one call of the library takes. python_call.py reads it.
void run_call();

}  // namespace zermelo::benchmark
