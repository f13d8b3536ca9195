#include "remote_check.hpp"

#include <boost/algorithm/hex.hpp>
#include <deque>
#include <map>
#include <set>
#include <sstream>

#include "command.hpp"
#include "plugins.hpp"

namespace zermelo::cluster {
namespace {

using checker::CheckedPart;
using checker::Lemma;

Json json_of_part(const CheckedPart& part) {
    Json claims = Json::array(), lemmas = Json::array(), own = Json::array(), citations = Json::array();
    for (const auto& [place, advice] : part.claims) claims.push_back(place);
    for (const Lemma& lemma : part.lemmas) lemmas.push_back(lemma.words());
    for (const Lemma& lemma : part.own_lemmas) own.push_back(lemma.words());
    for (const auto& [lemma, cited] : part.citations) citations.push_back(Json::array({lemma.words(), cited}));
    return {{"position", part.position},        {"nodes", part.nodes},         {"allows_draws", part.allows_draws},
            {"claims", std::move(claims)},      {"lemmas", std::move(lemmas)}, {"own_lemmas", std::move(own)},
            {"citations", std::move(citations)}};
}

CheckedPart read_part(const Json& json, std::size_t number) {
    if (json.contains("rejection")) throw proof::Rejection(json["rejection"].get<std::string>());
    if (json.contains("out_of_memory")) throw checker::OutOfMemory();
    const auto lemma_of = [](const Json& words) { return Lemma(words.get<Lemma::Words>()); };
    CheckedPart part{number, json.at("position"), json.at("nodes"), json.at("allows_draws")};
    for (const Json& place : json.at("claims")) part.claims.try_emplace(place.get<std::size_t>());
    for (const Json& words : json.at("lemmas")) part.lemmas.push_back(lemma_of(words));
    for (const Json& words : json.at("own_lemmas")) part.own_lemmas.push_back(lemma_of(words));
    for (const Json& citation : json.at("citations"))
        part.citations.push_back({lemma_of(citation.at(0)), citation.at(1)});
    return part;
}

// A first part without its steps.
std::string statement_of(const proof::Header& header) {
    std::string bytes;
    proof::Writer writer([&](std::string_view more) { bytes += more; });
    writer.write(header);
    writer.finish();
    return bytes;
}

api::OpenProof open_statement(const Json& configuration) {
    const Json& given = configuration.at("options");
    const std::size_t memory = api::read_options<VerifyOptions>(given).memory;
    auto bytes = std::make_unique<std::istringstream>(
        boost::algorithm::unhex(configuration.at("statement").get_ref<const std::string&>()));
    return {
        {std::move(bytes), proof::proof_envelope, memory}, catalog::make_registry(shell::plugins_of(given)), memory};
}

class CheckingWorker final : public Worker {
public:
    explicit CheckingWorker(const Json& configuration) : proof_(open_statement(configuration)) {
        require_inputs(configuration, digests_of_plugins(proof_.recipe()));
    }

private:
    std::pair<Json, std::string> answer(const Json& job, const std::stop_token& stop) override {
        proof_.on_progress([stop] {
            if (stop.stop_requested()) throw Error("the check was stopped before its end.");
        });
        try {
            std::string bytes = boost::algorithm::unhex(job.at("bytes").get_ref<const std::string&>());
            return {json_of_part(proof_.check_alone(std::move(bytes), job.at("part"))), ""};
        } catch (const proof::Rejection& rejection) {
            return {{{"rejection", rejection.what()}}, ""};
        } catch (const checker::OutOfMemory&) {
            return {{{"out_of_memory", true}}, ""};
        }
    }

    api::OpenProof proof_;
};

struct PartJob {
    std::size_t number;
    std::string text;
};

// Those that a worker has left undone come first.
std::optional<PartJob> next_job(api::OpenProof& proof, std::deque<PartJob>& undone) {
    if (!undone.empty()) {
        PartJob job = std::move(undone.front());
        undone.pop_front();
        return job;
    }
    const std::unique_ptr<proof::Part> part = proof.next_part();
    if (!part) return std::nullopt;
    const Json job{
        {"part", part->number}, {"position", part->header.position}, {"bytes", boost::algorithm::hex(part->bytes)}};
    return PartJob{part->number, api::json_text(job)};
}

}  // namespace

std::string configuration_of(const api::OpenProof& proof, const Json& given) {
    return api::json_text({{"version", own_version()},
                           {"statement", boost::algorithm::hex(statement_of(proof.header()))},
                           {"options", options_for_workers(given)},
                           {"inputs", digests_of_plugins(proof.recipe())}});
}

checker::Conclusion check_on_workers(api::OpenProof& proof, Transport& transport, const std::function<void()>& poll) {
    checker::FreeMemory memory = static_cast<std::ptrdiff_t>(proof.memory());
    checker::Join join(proof.header().claims, memory);
    struct Running {
        PartJob job;
        std::string worker;
    };
    std::map<std::uint64_t, Running> running;  // by id
    std::set<std::string> busy;
    std::deque<PartJob> undone;
    for (std::uint64_t next_id = 0; !running.empty() || !undone.empty() || !proof.is_at_end(); poll()) {
        for (const std::string& worker : transport.workers()) {
            if (busy.contains(worker)) continue;
            std::optional<PartJob> job = next_job(proof, undone);
            if (!job) break;
            transport.submit(next_id, job->text, worker);
            running.emplace(next_id++, Running{std::move(*job), worker});
            busy.insert(worker);
        }
        for (const Transport::Reply& reply : transport.collect()) {
            auto [job, worker] = std::move(running.at(reply.id));
            busy.erase(worker);
            running.erase(reply.id);
            if (reply.result.empty()) {
                undone.push_back(std::move(job));
            } else {
                join.add(read_part(Json::parse(reply.result), job.number));
            }
        }
    }
    return join.conclude();
}

std::unique_ptr<Worker> make_checking_worker(const Json& configuration) {
    return configuration.contains("statement") ? std::make_unique<CheckingWorker>(configuration) : nullptr;
}

}  // namespace zermelo::cluster
