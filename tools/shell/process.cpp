#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

namespace zermelo {
namespace {

std::string read_until(std::FILE* file, int last) {
    std::string text;
    for (int byte = std::getc(file); byte != EOF; byte = std::getc(file)) {
        text += static_cast<char>(byte);
        if (byte == last) break;
    }
    return text;
}

}  // namespace

Process::Process(std::vector<std::string> words, const std::string& input) {
    const File in(std::tmpfile(), std::fclose);
    std::array<int, 2> ends{};
    if (!in || !err_ || pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    std::fwrite(input.data(), 1, input.size(), in.get());
    std::rewind(in.get());
    out_.reset(fdopen(ends[0], "r"));

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(err_.get()), STDERR_FILENO);
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    start_ = std::chrono::steady_clock::now();
    const int error = posix_spawnp(&id_, arguments.front(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) throw std::system_error(error, std::generic_category(), words.front());
}

Process::~Process() {
    if (id_ == 0) return;
    send(SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Process::send(int signal) const {
    if (id_ != 0) kill(id_, signal);
}

std::string Process::read_line() { return read_until(out_.get(), '\n'); }

Finished Process::wait() {
    Finished finished;
    if (out_) finished.out = read_until(out_.get(), EOF);
    int status = 0;
    rusage usage{};
    wait4(std::exchange(id_, 0), &status, 0, &usage);
    finished.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    finished.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    finished.peak_mebibytes = static_cast<double>(usage.ru_maxrss) / 1024;
    std::rewind(err_.get());
    finished.err = read_until(err_.get(), EOF);
    return finished;
}

}  // namespace zermelo
