#include "host/common/threads/family.h"

namespace gyre::host {

std::shared_ptr<PortLink> Family::join(const std::string& name) {
  auto link = std::make_unique<PortLink>();
  const std::scoped_lock lock(mutex_);
  const auto member = audiences_.emplace(name, link->queue());
  return {link.release(), [this, member](const PortLink* leaving) {
            const std::unique_ptr<const PortLink> owned(leaving);
            const std::scoped_lock leaving_lock(mutex_);
            audiences_.erase(member);
          }};
}

void Family::broadcast(const std::string& name, const PortLink* sender, const Parcel& parcel) {
  const std::scoped_lock lock(mutex_);
  for (auto [member, end] = audiences_.equal_range(name); member != end; ++member) {
    if (sender == nullptr || member->second != sender->queue()) member->second->add(parcel);
  }
}

}  // namespace gyre::host
