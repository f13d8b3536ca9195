#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace zermelo {

struct Finished {
    int exit_code = 0;  // 128 plus the signal's number if one ended it
    std::string out;
    std::string err;
    double seconds = 0;
    double peak_mebibytes = 0;
};

// A child process, run without a shell. It is killed if it is dropped.
class Process {
public:
    // `words` begin with the program's path, or with its name on the PATH. Throws std::system_error.
    explicit Process(std::vector<std::string> words, const std::string& input = "");
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void send(int signal) const;
    // Waits for the next line of its output. Empty at the end.
    std::string read_line();
    // Stops reading its output, as `head` does.
    void close_output() { out_.reset(); }
    Finished wait();

private:
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    File out_{nullptr, std::fclose};
    File err_{std::tmpfile(), std::fclose};
    pid_t id_ = 0;
    std::chrono::steady_clock::time_point start_;
};

}  // namespace zermelo
