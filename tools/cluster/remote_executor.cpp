#include "remote_executor.hpp"

namespace zermelo::cluster {
namespace {

// Before proof format 3, a job's proof was one part, and had no header.
std::string with_header(std::string parts, const proof::Header& header) {
    proof::Reader reader(std::string_view(parts).substr(0, proof::size_of_part(parts).value_or(parts.size())));
    if (reader.version() >= 3) return parts;
    std::string part;
    proof::Writer writer([&](std::string_view bytes) { part += bytes; });
    writer.write(header);
    while (!reader.is_at_end()) writer.write(reader.read(solvers::without_end));
    writer.finish();
    return part;
}

}  // namespace

std::uint64_t RemoteExecutor::open_journal(const std::string& path, const Json& subject, solvers::JobSearch& search) {
    std::uint64_t nodes = 0;
    journal_.emplace(path, subject, [&](const Json& record, const Journal::Attachment& attachment) {
        const solvers::Job job = read_job(game_, record);
        solvers::JobResult result = read_result(game_, job.position, record);
        if (result.proof && !attachment) throw Error("a part of the proof has no steps.");
        if (result.proof)
            result.proof->read = [attachment, header = header_of(game_, job)] {
                return with_header(attachment(), header);
            };
        search.learn(job, id_of(record.at("worker")), result);
        nodes += result.nodes;
    });
    return nodes;
}

solvers::WorkerId RemoteExecutor::id_of(const std::string& name) {
    const auto [place, is_new] = ids_.emplace(name, static_cast<solvers::WorkerId>(names_.size()));
    if (is_new) names_.push_back(name);
    return place->second;
}

std::vector<solvers::WorkerId> RemoteExecutor::workers() {
    std::vector<solvers::WorkerId> ids;
    for (const std::string& name : transport_->workers()) ids.push_back(id_of(name));
    most_workers_ = std::max(most_workers_, ids.size());
    return ids;
}

void RemoteExecutor::start(solvers::JobId id, const solvers::Job& job, solvers::WorkerId worker) {
    transport_->submit(id, api::json_text(json_of(game_, job)), names_[worker]);
    started_.emplace(id, std::pair(job, worker));
}

std::vector<solvers::Executor::Finished> RemoteExecutor::collect() {
    std::vector<Finished> finished;
    for (Transport::Reply& reply : transport_->collect()) {
        const auto& [job, worker] = started_.at(reply.id);
        finished.push_back({reply.id, worker, take(reply, job, worker)});
        started_.erase(reply.id);
    }
    if (journal_) journal_->flush();
    return finished;
}

solvers::JobResult RemoteExecutor::take(Transport::Reply& reply, const solvers::Job& job, solvers::WorkerId worker) {
    if (reply.result.empty()) return {};
    const Json json = Json::parse(reply.result);
    solvers::JobResult result = read_result(game_, job.position, json);
    most_threads_ = std::max(most_threads_, json.at("threads").get<int>());
    if (journal_ && (result.moves || result.proof)) {
        Json record = json_of(game_, job);
        record.update(json);
        record["worker"] = names_[worker];
        const Journal::Attachment attachment = journal_->add(record, reply.proof);
        if (result.proof) result.proof->read = attachment;
    } else if (result.proof) {
        result.proof->read = [bytes = std::make_shared<std::string>(std::move(reply.proof))] { return *bytes; };
    }
    return result;
}

}  // namespace zermelo::cluster
