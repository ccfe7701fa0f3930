#include <gmock/gmock.h>

#include "scripted_node.h"

namespace gyre::loop {
namespace {

using testing::ElementsAre;

TEST(Handles, ARepeatedTaskDrainsAndComesAgainBeforeTheNextHandle) {
  ScriptedNode node;
  Handles& handles = node.loop.handles();
  int repeats_left = 1;
  const auto log = node.run([&] {
    const Id busy = handles.open();
    const Id quiet = handles.open();
    node.on({TaskKind::Ready, busy}, [&, busy] {
      node.say_and_tick("busy")();
      repeats_left-- > 0 ? handles.repeat(busy) : handles.close(busy);
    });
    node.on({TaskKind::Ready, quiet}, [&, quiet] {
      node.log.emplace_back("quiet");
      handles.close(quiet);
    });
    for (const Id handle : {busy, quiet}) node.reactor.make_ready_after(handle, {});
  });
  EXPECT_THAT(log, ElementsAre("busy", "busy tick", "busy", "busy tick", "quiet"));
}

TEST(Handles, AClosingHandleCanReportOnceMoreInTheClosePhase) {
  ScriptedNode node;
  Handles& handles = node.loop.handles();
  const auto log = node.run([&] {
    const Id handle = handles.open();
    node.on({TaskKind::Deferred, handle}, node.say_and_tick("cancelled"));
    node.on({TaskKind::Close, handle}, node.say("close"));
    handles.close(handle);
    handles.repeat(handle);
    node.immediate(node.say("check"));
  });
  EXPECT_THAT(log, ElementsAre("check", "cancelled", "cancelled tick", "close"));
}

TEST(Handles, DeferringTwiceGivesOneTask) {
  ScriptedNode node;
  Handles& handles = node.loop.handles();
  const auto log = node.run([&] {
    const Id handle = handles.open();
    handles.set_referenced(handle, false);
    node.on({TaskKind::Deferred, handle}, node.say("pending"));
    handles.defer(handle);
    handles.defer(handle);
  });
  EXPECT_THAT(log, ElementsAre("pending"));
}

}  // namespace
}  // namespace gyre::loop
