#pragma once

#include <v8.h>

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "engine/archive.h"
#include "engine/binding.h"

namespace gyre::engine {

// The code that gyre brings with it: JavaScript modules in an archive, and natives.
// The archive holds "source:ID" for each module, an ASCII function expression. A built one also holds "cache:ID",
// and "snapshot:ID" for each entry module.
class Library {
 public:
  Library(std::string_view archive, std::vector<NativeModule> natives);

  [[nodiscard]] const Archive& archive() const { return archive_; }
  // Every address that a snapshot may refer to. The sources are among them, so a snapshot holds no text.
  [[nodiscard]] const std::intptr_t* external_references() const { return external_references_.data(); }

  [[nodiscard]] std::vector<std::string_view> module_ids() const;
  v8::Local<v8::Script> compile(Agent& agent, const std::string& id, bool eagerly);
  Value load(Agent& agent, const std::string& id);
  v8::Local<v8::Object> load_native(Agent& agent, const std::string& name) const;

  static NativeModule natives();

 private:
  class Source final : public v8::String::ExternalOneByteStringResource {
   public:
    explicit Source(const Archive::Entry& entry) : entry_(entry) {}
    [[nodiscard]] const char* data() const override { return entry_.data.data(); }
    [[nodiscard]] std::size_t length() const override { return entry_.data.size(); }
    [[nodiscard]] std::string_view id() const { return entry_.name.substr(entry_.name.find(':') + 1); }
    void Dispose() override {}

   private:
    const Archive::Entry& entry_;
  };

  Archive archive_;
  std::vector<NativeModule> natives_;
  std::deque<Source> sources_;
  std::vector<std::intptr_t> external_references_;
};

}  // namespace gyre::engine
