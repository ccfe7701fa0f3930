#include <nlohmann/json.hpp>

#include "explore/report.h"
#include "explore/text.h"

namespace gyre::explore {

std::string json_report(const Findings& findings, const Invocation& invocation) {
  using Json = nlohmann::ordered_json;
  Json report{{"version", 1}, {"runs", findings.runs}, {"exhausted", findings.is_exhausted()}};
  if (findings.end == End::Interrupted) report["interrupted"] = true;
  if (!findings.unrepeatable.empty()) report["unrepeatable"] = findings.unrepeatable;
  Json& outcomes = report["outcomes"] = Json::array();
  for (const Outcome& outcome : findings.outcomes) {
    const Run& run = outcome.example;
    Json& entry = outcomes.emplace_back(Json{{"stdout", split(run.output)},
                                             {"exit", run.exit},
                                             {"count", outcome.count},
                                             {"firstRun", outcome.first_run},
                                             {"schedule", outcome.token},
                                             {"stderr", split(run.errors)},
                                             {"replay", invocation.with_schedule("run", outcome.token)}});
    if (!run.stopped.empty()) entry["stopped"] = run.stopped;
    if (!run.needs.empty()) entry["needs"] = run.needs;
    if (!outcome.departure.empty()) entry["departure"] = outcome.departure;
  }
  return report.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace gyre::explore
