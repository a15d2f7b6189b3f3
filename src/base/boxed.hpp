#pragma once

#include <memory>

namespace troupe {

/// Like `std::optional`, for something large that is seldom there: when empty it is the size of a pointer.
template <typename T>
class Boxed {
public:
    Boxed() = default;
    Boxed(const Boxed& other) : held_(other ? std::make_unique<T>(*other) : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(Boxed other) noexcept {
        held_.swap(other.held_);
        return *this;
    }
    ~Boxed() = default;

    explicit operator bool() const { return held_ != nullptr; }
    T& operator*() { return *held_; }
    const T& operator*() const { return *held_; }
    T* operator->() { return held_.get(); }
    const T* operator->() const { return held_.get(); }

    T& emplace(T value = {}) { return *(held_ = std::make_unique<T>(std::move(value))); }
    void reset() { held_.reset(); }

private:
    std::unique_ptr<T> held_;
};

} // namespace troupe
