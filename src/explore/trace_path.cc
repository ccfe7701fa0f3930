// Goes through a run's log with a variable for each delay, and writes down what each look at the clock found.

#include <algorithm>
#include <map>
#include <utility>

#include "explore/conflicts.h"
#include "explore/hash.h"
#include "explore/marks.h"
#include "explore/path.h"

namespace gyre::explore {
namespace {

using loop::Id;
using loop::Task;
using loop::TaskKind;
using loop::Timing;
using Kind = Timing::Kind;

// Source: libuv src/threadpool.c.
constexpr std::size_t kPoolThreads = 4;
constexpr std::uint64_t kNone = 0;

struct TooLarge {};

std::uint64_t name_of(Task task) { return mix(static_cast<int>(task.kind), task.id); }

class Tracer {
 public:
  explicit Tracer(const Tracing& tracing) : slack_(tracing.slack.count()), tracing_(tracing) { add_variable(0, true); }

  Path trace(std::span<const Moment> moments) && {
    path_.is_whole_story = moments.size() < kMostMoments;
    try {
      const std::size_t contended = tracing_.prunes ? moments_of_contention(moments) : moments.size();
      for (std::size_t index = 0; index < moments.size(); ++index) {
        is_contended_ = index < contended;
        follow(moments[index]);
      }
    } catch (const TooLarge&) {
      path_.is_whole_story = false;
    }
    return std::move(path_);
  }

 private:
  void follow(const Moment& moment) {
    now_.offset = moment.now.count() - values_[now_.variable];
    place_ = mix(static_cast<int>(moment.timing.kind), static_cast<int>(moment.timing.task.kind));
    wants_state_ = moment.type == Moment::Type::Timing;
    if (moment.type == Moment::Type::Timing) {
      follow(moment.timing);
    } else if (moment.type == Moment::Type::Output) {
      shared_history_ = mix(shared_history_, self().history);
    } else if (is_pick(moment.point)) {
      pick(moment);
    } else if (moves_clock(moment.point)) {
      move_clock(moment);
    } else {
      delay_arrival(moment);
    }
  }

  void follow(const Timing& timing) {
    switch (timing.kind) {
      case Kind::TaskStart:
        start_task(timing.task);
        break;
      case Kind::Queued:
        self().line.push_back(timing.task);
        break;
      case Kind::Deadline:
      case Kind::Limit:
        set_mark(timing, at(timing.time));
        break;
      case Kind::WholeDeadline:
      case Kind::WholeLimit:
        set_mark(timing, whole_deadline(timing.time.count()));
        break;
      case Kind::Beat:
        set_mark(timing, next_beat(timing));
        break;
      case Kind::Arrival:
      case Kind::LooseArrival:
        set_mark(timing, arrival_);
        break;
      case Kind::Drop:
        drop(timing);
        break;
      case Kind::Linger:
        linger(timing);
        break;
      case Kind::Demand:
        for (Mark& mark : marks_) mark.is_minor &= mark.queue != timing.queue;
        break;
      case Kind::Sent:
      case Kind::Touch:
      case Kind::Interrupt:
        remember(static_cast<int>(timing.kind));
        // With two agents, nobody can tell in which order they have posted to each other.
        if (timing.kind == Kind::Touch || agents_.size() > 2) shared_history_ = mix(shared_history_, agent_);
        break;
      case Kind::Look:
        look(timing.queue);
        break;
      case Kind::Idle:
        idle();
        break;
      case Kind::Alarm:
        set_alarm(timing);
        break;
      case Kind::Runnable:
      case Kind::Asleep:
        list_agent(timing);
        break;
      case Kind::Wait:
        wait();
        break;
      case Kind::Turn:
        turn(timing.task.id);
        break;
      case Kind::Untold:
        path_.is_whole_story = false;
        break;
    }
  }

  // Variables and constraints.

  [[nodiscard]] std::int64_t value(Instant instant) const { return values_[instant.variable] + instant.offset; }
  [[nodiscard]] Instant at(Duration time) const { return now_.plus(time.count() - value(now_)); }
  [[nodiscard]] bool holds(const Constraint& rule) const { return value(rule.earlier) <= value(rule.later); }

  Instant add_variable(std::int64_t value, bool is_whole) {
    forget_the_past();
    if (zone_.is_full()) throw TooLarge();
    const auto variable = static_cast<Variable>(values_.size());
    values_.push_back(value);
    path_.course.is_whole.push_back(is_whole);
    zone_.add(variable, is_whole);
    return {variable, 0};
  }

  void forget_the_past() {
    std::vector<Variable> live{now_.variable, arrival_.variable};
    for (const auto& instant : {anchor_, wait_start_}) live.push_back(instant.value_or(now_).variable);
    for (const Instant waker : wakers_) live.push_back(waker.variable);
    for (const Mark& mark : marks_) live.push_back(mark.time.variable);
    for (const Admitted& admitted : admitted_) live.push_back(admitted.time.variable);
    for (const auto& [number, agent] : agents_) live.push_back(agent.last_deadline.value_or(now_).variable);
    zone_.keep_only(live);
  }

  // The run itself shows what is possible, so a bound that fixed costs have crossed gives way.
  void impose(Constraint constraint) {
    constraint.later.offset += std::max<std::int64_t>(value(constraint.earlier) - value(constraint.later), 0);
    path_.course.constraints.push_back(constraint);
    zone_.impose(constraint);
  }

  Instant add_delay(std::int64_t value, Instant earliest, Instant latest) {
    const Instant end = add_variable(value, false);
    impose({earliest, end});
    impose({end, latest});
    path_.course.targets.push_back(end);
    return end;
  }

  // Decisions.

  void decide(std::vector<Alternative> alternatives, std::size_t taken) {
    const Course& course = path_.course;
    Decision decision{.identity = mix(place_, self().history),
                      .taken = alternatives[taken].name,
                      .constraints = course.constraints.size(),
                      .variables = values_.size(),
                      .targets = course.targets.size(),
                      .agents = course.agents.size()};
    for (std::size_t index = 0; index < alternatives.size(); ++index) {
      const auto is_allowed = [&](const Constraint& constraint) { return zone_.allows(constraint); };
      if (index == taken || !std::ranges::all_of(alternatives[index].constraints, is_allowed)) continue;
      decision.others.push_back(std::move(alternatives[index]));
    }
    if (std::exchange(wants_state_, false) && path_.decisions.size() >= tracing_.first_new) decision.state = state();
    for (const Constraint& constraint : alternatives[taken].constraints) impose(constraint);
    path_.decisions.push_back(std::move(decision));
  }

  [[nodiscard]] bool is_met(const Alternative& alternative) const {
    return std::ranges::all_of(alternative.constraints, [&](const Constraint& rule) { return holds(rule); });
  }

  // Exactly one of the alternatives is met by this run.
  std::size_t decide_by_time(std::vector<Alternative> alternatives) {
    const std::size_t taken =
        std::ranges::find_if(alternatives, [&](const Alternative& one) { return is_met(one); }) - alternatives.begin();
    decide(std::move(alternatives), taken);
    return taken;
  }

  bool decide_not_after(Instant first, Instant second) {
    return decide_by_time({{1, {{first, second}}}, {2, {{second.plus(1), first}}}}) == 0;
  }

  // Ties go to the mark that was set first.
  static std::vector<Alternative> each_as_earliest(const Marks& marks) {
    std::vector<Alternative> alternatives;
    for (const Mark* first : marks) {
      Alternative& alternative = alternatives.emplace_back(first->name);
      for (const Mark* other : marks) {
        if (other != first) alternative.constraints.push_back({first->time.plus(other < first ? 1 : 0), other->time});
      }
    }
    return alternatives;
  }

  const Mark& decide_earliest(const Marks& marks) { return *marks[decide_by_time(each_as_earliest(marks))]; }

  State state() {
    State state{.key = mix(mix(place_, listed_.size() > 1 ? loop::kNoId : agent_), shared_history_)};
    for (const auto& [number, agent] : agents_) {
      const Agent::Status status = wake_of(number) != nullptr ? Agent::Status::Runnable : agent.status;
      state.key = mix(mix(state.key, agent.history), static_cast<int>(status));
      for (const Task task : agent.line) state.key = mix(state.key, name_of(task));
    }
    for (const Admitted& admitted : admitted_) state.key = mix(state.key, admitted.name);
    Marks marks = select([](const Mark& mark) { return mark.role != Mark::Role::Wake; });
    std::ranges::sort(marks, {}, &Mark::name);
    std::vector<Instant> times{now_, anchor_.value_or(now_)};
    for (const Mark* mark : marks) {
      state.key = mix(state.key, mark->name);
      if (!mark->is_minor) times.push_back(mark->time);
    }
    for (const Instant from : times) {
      for (const Instant to : times) {
        const std::int64_t most = zone_.most_between(from, to);
        const std::int64_t microseconds = most < 0 ? (most - 999) / 1000 : most / 1000;
        state.bounds.push_back(static_cast<std::int32_t>(std::clamp<std::int64_t>(microseconds, -1e9, 1e9)));
      }
    }
    return state;
  }

  // Questions.

  void pick(const Moment& moment) {
    std::vector<Alternative> alternatives;
    for (std::uint32_t option = 0; option < moment.options; ++option) {
      alternatives.push_back({.name = option, .option = option});
    }
    decide(std::move(alternatives), moment.answer);
    path_.course.targets.push_back({0, moment.answer});
    // What the other options do shows in the times, or in the tasks that follow.
    if (moment.point == ChoicePoint::FileEffect)
      shared_history_ = mix(shared_history_, mix(self().history, moment.answer));
    // A throw has cut the last drain short, so the next has work.
    if (moment.point == ChoicePoint::InternalDrain) self().has_just_drained = false;
    if (moment.point == ChoicePoint::MidTask && moment.answer != 0) remember(moment.answer);
  }

  void move_clock(const Moment& moment) {
    const std::int64_t end = moment.now.count() + moment.answer;
    if (moment.point != ChoicePoint::BetweenTasks) {
      now_ = add_delay(end, now_, now_.plus(slack_));
      anchor_.reset();
      remember(static_cast<int>(moment.point));
      return;
    }
    anchor_ = anchor_.value_or(now_);
    const auto latest_after = [&](Instant waker) {
      return (value(waker) > value(*anchor_) ? waker : *anchor_).plus(slack_);
    };
    now_ = add_delay(end, wait_start_.value_or(now_), latest_after(wakers_.empty() ? *anchor_ : wakers_.front()));
    for (const Instant waker : wakers_) impose({now_, latest_after(waker)});
    if (!wakers_.empty() && listed_.size() == 1) impose({wakers_.front(), now_});
    if (!wakers_.empty()) anchor_ = listed_.size() == 1 ? latest_after(wakers_.front()).plus(-slack_) : now_;
    wait_start_.reset();
    wakers_.clear();
  }

  void delay_arrival(const Moment& moment) {
    const std::int64_t latency = moment.latency.count();
    const std::int64_t usual = moment.now.count() + latency;
    // A stall before an agent's turn can do all that a late wake-up can.
    if (moment.point == ChoicePoint::AgentWake ||
        (moment.point == ChoicePoint::FrameArrival && tracing_.hurries_frames)) {
      arrival_ = now_.plus(latency + moment.answer);
      path_.course.targets.push_back(arrival_);
    } else if (moment.may_be_early) {
      arrival_ = add_delay(usual + moment.answer, now_, now_.plus(std::max(slack_, latency)));
    } else {
      const Instant start = moment.point == ChoicePoint::RequestFinish ? take_thread() : now_;
      arrival_latency_ = usual - value(start);
      // This also keeps its variable in the zone.
      arrival_ = start.plus(arrival_latency_);
      arrival_ = add_delay(usual + moment.answer, arrival_, arrival_.plus(slack_));
    }
    arrival_point_ = moment.point;
  }

  // Returns when the pool can begin another request.
  Instant take_thread() {
    const Marks busy = select([&](const Mark& mark) { return mark.frees_thread && mark.agent == agent_; });
    if (busy.size() < kPoolThreads) return now_;
    Mark& first = marks_[&decide_earliest(busy) - marks_.data()];
    const Instant free = first.time.plus(-std::exchange(first.frees_thread, std::nullopt).value_or(0));
    return decide_not_after(free, now_) ? now_ : free;
  }

  // Marks.

  Agent& self() { return agents_[agent_]; }
  void remember(std::uint64_t event) { self().history = mix(self().history, event); }

  template <typename Test>
  Marks select(Test test) const {
    Marks selected;
    for (const Mark& mark : marks_) {
      if (test(mark)) selected.push_back(&mark);
    }
    return selected;
  }

  void start_task(Task task) {
    anchor_.reset();
    if (task.kind == TaskKind::BeforeExit) forget_splits();
    if (task.kind != TaskKind::Request && task.kind != TaskKind::Drain) splits_.clear();
    if (const Task ended = std::exchange(self().last_task, task); task.kind == TaskKind::Drain) requeue(ended);
    // A drain that follows another has nothing to do.
    const bool is_drain = task.kind == TaskKind::Drain;
    if (std::exchange(self().has_just_drained, is_drain) && is_drain) return;
    // The program cannot see a frame that has no callbacks.
    const bool only_paints = task == Task{TaskKind::Frame, loop::kNoId};
    if (only_paints) task.id = 0;
    if (!only_paints) remember(name_of(task));
    if (const auto place = std::ranges::find(self().line, task); place != self().line.end()) self().line.erase(place);
    self().last_deadline.reset();
    std::erase_if(admitted_, [&](const Admitted& admitted) {
      if (admitted.agent != agent_ || admitted.task != task) return false;
      self().last_deadline = admitted.time;
      return true;
    });
  }

  // Node counts an interval from before its callback but queues it afterwards, so it loses a tie to what that started.
  void requeue(Task ended) {
    if (ended.kind != TaskKind::Timer) return;
    std::ranges::stable_partition(marks_, [&](const Mark& mark) { return mark.agent != agent_ || mark.task != ended; });
  }

  Instant whole_deadline(std::int64_t time) {
    const Instant latest = now_.plus(time - (value(now_) / kMillisecond * kMillisecond));
    const Instant deadline = add_variable(time, true);
    impose({deadline, latest});
    impose({latest.plus(1 - kMillisecond), deadline});
    return deadline;
  }

  // The first beat of the interval's grid that is still to come.
  Instant next_beat(const Timing& timing) {
    if (!self().last_deadline) return at(timing.time);
    Instant beat = self().last_deadline.value_or(now_).plus(timing.period.count());
    for (std::size_t missed = 0; decide_not_after(beat, now_); ++missed) {
      if (missed == kMostMoments) throw TooLarge();
      beat = beat.plus(timing.period.count());
    }
    return beat;
  }

  void set_mark(const Timing& timing, Instant time) {
    Mark mark{.time = time, .agent = agent_, .queue = timing.queue, .task = timing.task};
    splits_.clear();
    const bool is_arrival = timing.kind == Kind::Arrival || timing.kind == Kind::LooseArrival;
    mark.is_loose = timing.kind == Kind::LooseArrival;
    if (timing.kind == Kind::Limit || timing.kind == Kind::WholeLimit) mark.role = Mark::Role::Limit;
    if (is_arrival && arrival_point_ == ChoicePoint::RequestFinish) mark.frees_thread = arrival_latency_;
    if (is_arrival && (mark.frees_thread || arrival_point_ == ChoicePoint::HandleReady)) mark.role = Mark::Role::Sent;
    if (is_arrival && timing.task.kind == TaskKind::None) {
      mark.role = arrival_point_ == ChoicePoint::AgentWake ? Mark::Role::Wake : Mark::Role::Alarm;
    }
    if (mark.role == Mark::Role::Own || mark.role == Mark::Role::Limit) drop(timing);
    // Whether these are set depends on more than the program's own doing.
    mark.is_minor =
        mark.role == Mark::Role::Wake || mark.role == Mark::Role::Limit || mark.task.kind == TaskKind::Frame;
    if (!mark.is_minor) remember(static_cast<int>(timing.kind));
    mark.name = mark.is_minor ? mix(mix(agent_, static_cast<int>(timing.kind)), name_of(mark.task)) : self().history;
    marks_.push_back(mark);
  }

  // With no id, it drops all that linger.
  void drop(const Timing& timing) {
    std::erase_if(marks_, [&](const Mark& mark) {
      return mark.queue == timing.queue && (mark.lingers ? timing.task.id == loop::kNoId : mark.task == timing.task);
    });
    std::erase_if(admitted_, [&](const Admitted& one) { return one.agent == agent_ && one.task == timing.task; });
    std::erase(self().line, timing.task);
  }

  void linger(const Timing& timing) {
    for (Mark& mark : marks_) mark.lingers |= mark.queue == timing.queue && mark.task == timing.task;
    drop(timing);
  }

  void admit(const Mark& mark) {
    if (!mark.lingers && !mark.is_loose && mark.task.id != loop::kNoId) {
      admitted_.push_back({mark.name, agent_, mark.task, mark.time});
    }
    marks_.erase(marks_.begin() + (&mark - marks_.data()));
  }

  [[nodiscard]] bool awaits_only_requests() const {
    const auto is_request = [](const Mark& mark) { return mark.task.kind == TaskKind::Request; };
    return tracing_.prunes && agents_.size() == 1 && std::ranges::all_of(marks_, is_request);
  }

  // Whether one poll finds two requests or two polls do is all the same, if the first one's callback starts nothing.
  void forget_splits() {
    for (const std::size_t index : std::exchange(splits_, {})) {
      Decision& decision = path_.decisions[index];
      decision.is_indifferent = decision.taken == kNone;
      std::erase_if(decision.others, [](const Alternative& other) { return other.name == kNone; });
    }
  }

  void look(const void* queue) {
    if (queue == self().timetable) forget_splits();
    for (bool has_admitted = false;; has_admitted = true) {
      const Marks marks = select([&](const Mark& mark) { return mark.queue == queue && !mark.is_loose; });
      if (marks.empty()) break;
      std::vector<Alternative> alternatives = each_as_earliest(marks);
      Alternative none{kNone};
      for (std::size_t index = 0; index < marks.size(); ++index) {
        alternatives[index].constraints.push_back({marks[index]->time, now_});
        none.constraints.push_back({now_.plus(1), marks[index]->time});
      }
      alternatives.push_back(std::move(none));
      const std::size_t taken = decide_by_time(std::move(alternatives));
      if (has_admitted && awaits_only_requests()) splits_.push_back(path_.decisions.size() - 1);
      if (taken == marks.size()) break;
      admit(*marks[taken]);
    }
    for (std::size_t index = marks_.size(); index-- > 0;) {
      const Mark& mark = marks_[index];
      if (mark.queue == queue && mark.is_loose && decide_not_after(mark.time, now_)) admit(mark);
    }
  }

  // Sleeping and waking.

  Marks own_marks(Id agent) const {
    return select([&](const Mark& mark) { return mark.role == Mark::Role::Own && mark.agent == agent; });
  }

  // A loop does not block if a deadline has passed.
  void idle() {
    if (const Marks marks = own_marks(agent_); !marks.empty()) decide_not_after(decide_earliest(marks).time, now_);
  }

  // Node waits for whole milliseconds, and so wakes a little after its deadline. A poll with a timeout for some other
  // reason, such as a test runner's timer, gets no mark.
  void set_alarm(const Timing& timing) {
    Mark alarm{.name = mix(self().history, 0), .time = at(timing.time), .role = Mark::Role::Alarm, .task = timing.task};
    if (timing.queue != nullptr) {
      const Marks causes = select([&](const Mark& mark) {
        const std::int64_t lag = timing.time.count() - value(mark.time);
        const bool is_own = mark.agent == agent_ && (mark.role == Mark::Role::Own || mark.role == Mark::Role::Limit);
        return is_own && lag >= 0 && lag < kMillisecond;
      });
      if (causes.empty()) return;
      const Mark* cause = std::ranges::min(causes, {}, [&](const Mark* mark) { return value(mark->time); });
      alarm.time = cause->time.plus(timing.time.count() - value(cause->time));
    }
    marks_.push_back(alarm);
  }

  void list_agent(const Timing& timing) {
    if (listed_.empty()) self().status = Agent::Status::Ended;
    Agent& agent = agents_[timing.task.id];
    agent.status = timing.kind == Kind::Runnable ? Agent::Status::Runnable : Agent::Status::Asleep;
    agent.timetable = timing.queue;
    listed_.push_back(timing.task.id);
  }

  [[nodiscard]] const Mark* wake_of(Id agent) const {
    const Marks wakes =
        select([&](const Mark& mark) { return mark.role == Mark::Role::Wake && mark.task.id == agent; });
    return wakes.empty() ? nullptr : wakes.front();
  }

  bool is_runnable(Id agent) { return agents_[agent].status == Agent::Status::Runnable; }

  Marks wakers_of(Id agent) {
    if (const Mark* wake = wake_of(agent)) return {wake};
    const void* timetable = agents_[agent].timetable;
    return select([&](const Mark& mark) {
      return mark.role == Mark::Role::Alarm ? mark.task.id == agent
                                            : mark.role == Mark::Role::Sent && mark.queue == timetable;
    });
  }

  void wait() {
    Marks wakers;
    for (const Id agent : listed_) {
      if (is_runnable(agent)) return;
      std::ranges::copy(wakers_of(agent), std::back_inserter(wakers));
    }
    if (wakers.empty()) {
      anchor_.reset();
      return;
    }
    std::ranges::sort(wakers);
    wait_start_ = now_;
    anchor_ = anchor_.value_or(now_);
    // Among several agents, the choice of a turn says which time has come.
    if (listed_.size() == 1) wakers = {&decide_earliest(wakers)};
    for (const Mark* waker : wakers) wakers_.push_back(waker->time);
    if (listed_.size() > 1) return;
    // If the event came before the last callback ended, a stall may last longer, which matters only for far deadlines.
    const bool reaches_all = std::ranges::all_of(marks_, [&](const Mark& mark) {
      return mark.role == Mark::Role::Sent || zone_.most_between(wakers_.front().plus(slack_), mark.time) <= 0;
    });
    const bool came_early = decide_not_after(wakers_.front(), anchor_.value_or(now_));
    path_.decisions.back().is_indifferent = tracing_.prunes && reaches_all && !came_early;
  }

  void turn(Id chosen) {
    if (listed_.size() > 1) decide_turn(chosen);
    path_.course.agents.push_back(chosen);
    std::erase_if(marks_, [&](const Mark& mark) {
      return (mark.role == Mark::Role::Alarm || mark.role == Mark::Role::Wake) && mark.task.id == chosen;
    });
    listed_.clear();
    agent_ = chosen;
    self().status = Agent::Status::Runnable;
  }

  // A sleeping agent can run for each of its marks that is the first to be due.
  void decide_turn(Id chosen) {
    std::vector<Alternative> alternatives;
    for (const Id agent : listed_) {
      Alternative go{.name = agent, .agent = agent};
      if (is_runnable(agent)) alternatives.push_back(go);
      for (const Mark* mark : is_runnable(agent) ? Marks() : wakers_of(agent)) {
        go.name = mark->name;
        go.constraints.push_back({mark->time, now_});
        alternatives.push_back(go);
        go.constraints.back() = {now_.plus(1), mark->time};
      }
    }
    const auto taken =
        std::ranges::find_if(alternatives, [&](const Alternative& one) { return one.agent == chosen && is_met(one); });
    const std::size_t index = taken - alternatives.begin();
    if (taken == alternatives.end()) alternatives.push_back({.name = chosen, .agent = chosen});
    decide(std::move(alternatives), index);
    path_.decisions.back().is_indifferent = !is_contended_;
  }

  std::int64_t slack_;
  Tracing tracing_;
  bool is_contended_ = true;
  Path path_;
  // Of each variable in this run.
  std::vector<std::int64_t> values_;
  Zone zone_;

  Instant now_;
  // The stalls between two callbacks end within the slack of this.
  std::optional<Instant> anchor_;
  std::optional<Instant> wait_start_;
  std::vector<Instant> wakers_;
  // What the last question on an arrival decided.
  Instant arrival_;
  ChoicePoint arrival_point_{};
  std::int64_t arrival_latency_ = 0;

  // The decisions on whether a poll finds a further request, while only requests have run since.
  std::vector<std::size_t> splits_;

  // Oldest first.
  std::vector<Mark> marks_;
  std::vector<Admitted> admitted_;
  std::map<Id, Agent> agents_;
  Id agent_ = 0;
  std::vector<Id> listed_;
  // Of what the agents can see each other do.
  std::uint64_t shared_history_ = 0;
  // The kind of moment that is being followed.
  std::uint64_t place_ = 0;
  bool wants_state_ = false;
};

}  // namespace

Path trace_path(std::span<const Moment> moments, const Tracing& tracing) { return Tracer(tracing).trace(moments); }

}  // namespace gyre::explore
