#include "host/common/threads/port_link.h"

#include <algorithm>
#include <iterator>

namespace gyre::host {

// A parcel that nobody will read is destroyed after the lock is gone, since the links inside it take locks too.
void PortLink::Queue::add(Parcel parcel) {
  const std::scoped_lock lock(mutex_);
  if (is_abandoned_) return;
  parcels_.push_back(std::move(parcel));
  tell_listener();
}

void PortLink::Queue::hang_up() {
  const std::scoped_lock lock(mutex_);
  is_hung_up_ = true;
  tell_listener();
}

void PortLink::Queue::tell_listener() {
  if (listener_ != nullptr && !std::exchange(has_told_, true)) listener_->has_news(link_);
}

PortLink::~PortLink() {
  {
    const std::scoped_lock lock(incoming_->mutex_);
    incoming_->is_abandoned_ = true;
    incoming_->listener_ = nullptr;
    batch_.swap(incoming_->parcels_);
  }
  if (outgoing_) outgoing_->hang_up();
}

std::pair<std::shared_ptr<PortLink>, std::shared_ptr<PortLink>> PortLink::pair() {
  auto ends = std::pair(std::make_shared<PortLink>(), std::make_shared<PortLink>());
  ends.first->outgoing_ = ends.second->incoming_;
  ends.second->outgoing_ = ends.first->incoming_;
  return ends;
}

void PortLink::listen(Listener* listener, loop::Id link) {
  counted_ = 0;
  const std::scoped_lock lock(incoming_->mutex_);
  incoming_->listener_ = listener;
  incoming_->link_ = link;
  incoming_->has_told_ = false;
  if (!arrived_.empty() || !incoming_->parcels_.empty() || incoming_->is_hung_up_) incoming_->tell_listener();
}

PortLink::News PortLink::take_news() {
  News news;
  {
    const std::scoped_lock lock(incoming_->mutex_);
    batch_.swap(incoming_->parcels_);
    incoming_->has_told_ = false;
    news.is_hung_up = incoming_->is_hung_up_;
  }
  std::ranges::move(batch_, std::back_inserter(arrived_));
  batch_.clear();
  news.parcels = arrived_.size() - std::exchange(counted_, arrived_.size());
  return news;
}

Parcel PortLink::take() {
  Parcel parcel = std::move(arrived_.front());
  arrived_.pop_front();
  --counted_;
  return parcel;
}

}  // namespace gyre::host
