#include "engine/platform.h"

#include <libplatform/libplatform.h>

#include <chrono>
#include <map>

namespace gyre::engine {
namespace {

// The snapshot and the code caches are valid only under the flags that they were made with.
// A young collection that runs as a task would wake the loop at moments that the program did not choose.
// Waiting callbacks survive collections, which V8 would answer with an early full one that frees little.
constexpr const char* kFlags = "--js-source-phase-imports --no-minor-gc-task --initial-old-space-size=160";

thread_local loop::Clock* date_clock = nullptr;
double (*repeatable_random)() = nullptr;

bool is_dropped(const v8::SourceLocation& location) {
  return repeatable_random != nullptr && location &&
         std::string_view(location.FileName()).find("/heap/") != std::string_view::npos;
}

// V8's default platform, but for the foreground tasks and the date, which belong to a loop.
class Platform final : public v8::Platform {
 public:
  std::shared_ptr<v8::TaskRunner> GetForegroundTaskRunner(v8::Isolate* isolate, v8::TaskPriority) override {
    return tasks_of(isolate);
  }

  double CurrentClockTimeMillis() override {
    if (date_clock == nullptr) return SystemClockTimeMillis();
    return static_cast<double>(std::chrono::floor<std::chrono::milliseconds>(date_clock->read_wall()).count());
  }

  int NumberOfWorkerThreads() override { return workers_->NumberOfWorkerThreads(); }
  double MonotonicallyIncreasingTime() override { return workers_->MonotonicallyIncreasingTime(); }
  v8::TracingController* GetTracingController() override { return workers_->GetTracingController(); }
  v8::PageAllocator* GetPageAllocator() override { return workers_->GetPageAllocator(); }

  std::shared_ptr<EngineTasks> tasks_of(v8::Isolate* isolate) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<EngineTasks>& tasks = tasks_[isolate];
    if (!tasks) tasks = std::make_shared<EngineTasks>();
    return tasks;
  }

  void forget(v8::Isolate* isolate) {
    const std::scoped_lock lock(mutex_);
    tasks_.erase(isolate);
  }

 private:
  std::unique_ptr<v8::JobHandle> CreateJobImpl(v8::TaskPriority priority, std::unique_ptr<v8::JobTask> job,
                                               const v8::SourceLocation& location) override {
    return workers_->CreateJob(priority, std::move(job), location);
  }

  void PostTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task,
                                  const v8::SourceLocation& location) override {
    workers_->PostTaskOnWorkerThread(priority, std::move(task), location);
  }

  void PostDelayedTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task, double delay,
                                         const v8::SourceLocation& location) override {
    workers_->PostDelayedTaskOnWorkerThread(priority, std::move(task), delay, location);
  }

  std::unique_ptr<v8::Platform> workers_ = v8::platform::NewDefaultPlatform();
  std::mutex mutex_;
  std::map<v8::Isolate*, std::shared_ptr<EngineTasks>> tasks_;
};

// Never destroyed, since V8's threads may use it until the process ends.
Platform& platform() {
  static Platform* const instance = [] {
    v8::V8::SetFlagsFromString(kFlags);
    auto* created = new Platform();
    v8::V8::InitializePlatform(created);
    v8::V8::Initialize();
    return created;
  }();
  return *instance;
}

class ForwardedTask final : public v8::Task {
 public:
  ForwardedTask(std::weak_ptr<v8::TaskRunner> target, std::unique_ptr<v8::Task> task)
      : target_(std::move(target)), task_(std::move(task)) {}

  void Run() override {
    if (const auto target = target_.lock()) target->PostTask(std::move(task_));
  }

 private:
  std::weak_ptr<v8::TaskRunner> target_;
  std::unique_ptr<v8::Task> task_;
};

void run_task(v8::Task* task) { task->Run(); }

}  // namespace

void start_v8() { platform(); }

void set_date_clock(loop::Clock* clock) { date_clock = clock; }

void make_repeatable(double (*random)()) { repeatable_random = random; }

void prepare_context(v8::Local<v8::Context> context) {
  if (repeatable_random == nullptr) return;
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const v8::Context::Scope entered(context);
  const auto draw = [](const v8::FunctionCallbackInfo<v8::Value>& call) {
    call.GetReturnValue().Set(repeatable_random());
  };
  const auto random = check(v8::Function::New(context, draw, {}, 0, v8::ConstructorBehavior::kThrow));
  random->SetName(make_string(isolate, "random"));
  const Value math = check(context->Global()->Get(context, make_string(isolate, "Math")));
  check(math.As<v8::Object>()->Set(context, random->GetName(), random));
}

std::shared_ptr<EngineTasks> EngineTasks::attach(v8::Isolate* isolate) { return platform().tasks_of(isolate); }

void EngineTasks::detach(v8::Isolate* isolate) { platform().forget(isolate); }

void EngineTasks::on_posted(std::function<void()> wake) {
  const std::scoped_lock lock(mutex_);
  wake_ = std::move(wake);
  if (wake_ && !posted_.empty()) wake_();
}

void EngineTasks::wake() {
  const std::scoped_lock lock(mutex_);
  if (wake_) wake_();
}

// Returns the tasks that must wait on the program's clock, with their delays in milliseconds.
std::vector<EngineTasks::Timed> EngineTasks::run_posted() {
  std::vector<Posted> posted;
  {
    const std::scoped_lock lock(mutex_);
    posted.swap(posted_);
  }
  std::vector<Timed> timed;
  for (auto& [task, delay_in_seconds] : posted) {
    if (delay_in_seconds > 0) {
      timed.emplace_back(std::move(task), delay_in_seconds * 1000);
    } else {
      task->Run();
    }
  }
  return timed;
}

void EngineTasks::post(Posted posted) {
  const std::scoped_lock lock(mutex_);
  has_had_tasks_ = true;
  posted_.push_back(std::move(posted));
  if (wake_ && posted_.size() == 1) wake_();
}

void EngineTasks::PostTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation& location) {
  if (!is_dropped(location)) post({std::move(task)});
}

void EngineTasks::PostNonNestableTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation& location) {
  PostTaskImpl(std::move(task), location);
}

// These are the garbage collector's, which keeps real time.
void EngineTasks::PostDelayedTaskImpl(std::unique_ptr<v8::Task> task, double delay, const v8::SourceLocation&) {
  if (repeatable_random != nullptr) return;
  platform().PostDelayedTaskOnWorkerThread(v8::TaskPriority::kBestEffort,
                                           std::make_unique<ForwardedTask>(weak_from_this(), std::move(task)), delay);
}

// These are the timeouts of Atomics.waitAsync, which keep the program's time.
void EngineTasks::PostNonNestableDelayedTaskImpl(std::unique_ptr<v8::Task> task, double delay,
                                                 const v8::SourceLocation& location) {
  if (!is_dropped(location)) post({std::move(task), delay});
}

NativeModule EngineTasks::natives() {
  static constexpr std::array kFunctions{
      bind<&EngineTasks::run_posted>("runPostedTasks"),
      bind<&run_task>("runTask"),
  };
  return {"engine/platform", kFunctions};
}

}  // namespace gyre::engine
