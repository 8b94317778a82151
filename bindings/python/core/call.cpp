#include "core/call.hpp"

#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <string>
#include <thread>

#include "core/gate.hpp"
#include "core/records.hpp"

namespace fewest::python {
namespace {

// A Progress that outlives the library's callback.
struct Report {
  std::string phase;
  Progress progress;
};

class Call {
 public:
  explicit Call(const Limits& limits) {
    std::tie(options_.max_time, options_.max_nodes, options_.max_memory, options_.threads, open_reporter_,
             wants_to_cancel_) = limits;
    options_.cancel = &is_cancelled_;
  }

  void run(Work kind, const std::function<void(const Options&)>& work) {
    try {
      ask_whether_to_cancel();
      if (kind == Work::plain) run_here(work);
      if (kind == Work::threaded) watch_over(work);
      if (kind == Work::interpreted) run_with_gil(work);
    } catch (...) {
      fail();
    }
    if (reporter_) guarded([&] { call_python(reporter_, nb::none()); });
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void run_here(const std::function<void(const Options&)>& work) {
    WithoutGil others_run;
    const std::thread::id caller = std::this_thread::get_id();
    const auto report = [&](const Progress& progress) {
      if (std::this_thread::get_id() == caller) others_run.pause_for([&] { attend(&progress); });
    };
    options_.progress = std::cref(report);
    work(options_);
  }

  void run_with_gil(const std::function<void(const Options&)>& work) {
    options_.progress = [this](const Progress& progress) {
      static_cast<void>(WithoutGil());  // If the callbacks are built-in functions, nothing else lets other threads run.
      attend(&progress);
    };
    work(options_);
  }

  void watch_over(const std::function<void(const Options&)>& work) {
    std::mutex mutex;
    std::optional<Report> latest;
    options_.progress = [&](const Progress& progress) {
      const std::scoped_lock lock(mutex);
      latest = {std::string(progress.phase), progress};
    };
    const auto take_latest = [&] {
      const std::scoped_lock lock(mutex);
      return std::exchange(latest, std::nullopt);
    };
    WithoutGil others_run;
    std::future<void> worker = std::async(std::launch::async, std::cref(work), std::cref(options_));
    while (worker.wait_for(signal_interval) != std::future_status::ready) {
      std::optional<Report> report = take_latest();
      if (report) report->progress.phase = report->phase;
      others_run.pause_for([&] { attend(report ? &report->progress : nullptr); });
    }
    worker.get();
  }

  // With the GIL: handles signals, passes on any progress, and looks at the caller's event.
  void attend(const Progress* progress) noexcept {
    if (failure_) return;
    guarded([&] {
      handle_signals();
      if (progress != nullptr) {
        if (!reporter_) reporter_ = call_python_with(open_reporter_);
        call_python(reporter_, to_python(*progress));
      }
      ask_whether_to_cancel();
    });
  }

  void ask_whether_to_cancel() {
    if (wants_to_cancel_.is(Py_False)) return;
    const InCallback callback;
    if (is_true(call_python_with(wants_to_cancel_))) is_cancelled_ = true;
  }

  void guarded(auto python_code) noexcept {
    const InCallback callback;
    try {
      python_code();
    } catch (...) {
      fail();
    }
  }

  // The first exception stands.
  void fail() {
    if (!failure_) failure_ = std::current_exception();
    is_cancelled_ = true;
  }

  Options options_;
  std::atomic<bool> is_cancelled_ = false;
  nb::handle open_reporter_, wants_to_cancel_;
  nb::object reporter_;  // Most calls end before their first report, and so never open one.
  std::exception_ptr failure_;
};

}  // namespace

void run_call(const Limits& limits, Work kind, const std::function<void(const Options&)>& work) {
  Call(limits).run(kind, work);
}

}  // namespace fewest::python
