// What V8 tells of its heap.

#include "engine/natives.h"

namespace gyre::engine {
namespace {

std::vector<std::size_t> heap_statistics(Agent& agent) {
  v8::HeapStatistics heap;
  agent.isolate()->GetHeapStatistics(&heap);
  return {heap.total_heap_size(),
          heap.total_heap_size_executable(),
          heap.total_physical_size(),
          heap.total_available_size(),
          heap.used_heap_size(),
          heap.heap_size_limit(),
          heap.malloced_memory(),
          heap.peak_malloced_memory(),
          heap.does_zap_garbage(),
          heap.number_of_native_contexts(),
          heap.number_of_detached_contexts(),
          heap.total_global_handles_size(),
          heap.used_global_handles_size(),
          heap.external_memory(),
          heap.total_allocated_bytes()};
}

std::vector<std::size_t> code_statistics(Agent& agent) {
  v8::HeapCodeStatistics code;
  agent.isolate()->GetHeapCodeAndMetadataStatistics(&code);
  return {code.code_and_metadata_size(), code.bytecode_and_metadata_size(), code.external_script_source_size(),
          code.cpu_profiler_metadata_size()};
}

using Space = std::tuple<const char*, std::size_t, std::size_t, std::size_t, std::size_t>;

std::vector<Space> space_statistics(Agent& agent) {
  std::vector<Space> spaces;
  for (v8::HeapSpaceStatistics space; agent.isolate()->GetHeapSpaceStatistics(&space, spaces.size());) {
    spaces.emplace_back(space.space_name(), space.space_size(), space.space_used_size(), space.space_available_size(),
                        space.physical_space_size());
  }
  return spaces;
}

bool is_one_byte(v8::Local<v8::String> text) { return text->IsOneByte(); }

constexpr std::array kFunctions{
    bind<&heap_statistics>("heapStatistics"),
    bind<&code_statistics>("codeStatistics"),
    bind<&space_statistics>("spaceStatistics"),
    bind<&is_one_byte>("isOneByte"),
    bind<&v8::ScriptCompiler::CachedDataVersionTag>("cachedDataVersionTag"),
};

}  // namespace

NativeModule heap_natives() { return {"engine/heap", kFunctions}; }

}  // namespace gyre::engine
