#pragma once

#include "trace/trace.h"

// What is done to a trace once its run is over, in this order.
namespace gyre::trace {

// Drops the jobs that are not shown, with their steps, and adds the phases of the others.
void fold_libraries(Trace& trace);
// Says why each job ran when it did.
void give_reasons(Trace& trace);
// Adds the findings that take the whole run to see, and puts them all in order.
void add_findings(Trace& trace);

// As `count (setTimeout at main.js:3)` if the job's callback has a name, and otherwise its plain label.
std::string named_label(const Trace& trace, Index job);

}  // namespace gyre::trace
