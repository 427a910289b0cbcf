#include "ptx/run/workers.h"

#include <pthread.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace warpbook::detail::ptx {
namespace {

class Workers {
  public:
    explicit Workers(unsigned helpers) {
        // The signal that time is up is for the thread that knows where the program is.
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        for (unsigned i = 0; i < helpers; ++i) std::thread([this] { help(); }).detach();
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
    }

    void share_out(unsigned count, const std::function<void(TrialBlock&, unsigned)>& work) {
        work_ = &work;
        unfinished_ = static_cast<int>(count);
        untaken_ = static_cast<int>(count);
        untaken_.notify_all();
        take_tasks(own_block_);
        for (int left = 0; (left = unfinished_) != 0;) unfinished_.wait(left);
    }

  private:
    void take_tasks(TrialBlock& block) {
        for (int left = untaken_; left > 0;) {
            if (!untaken_.compare_exchange_weak(left, left - 1)) continue;
            (*work_)(block, left - 1);
            if (--unfinished_ == 0) unfinished_.notify_one();
            left = untaken_;
        }
    }

    [[noreturn]] void help() {
        TrialBlock block;
        while (true) {
            untaken_.wait(0);
            take_tasks(block);
        }
    }

    TrialBlock own_block_;
    const std::function<void(TrialBlock&, unsigned)>* work_ = nullptr;
    std::atomic<int> untaken_ = 0, unfinished_ = 0;
};

}  // namespace

void share_out(unsigned count, const std::function<void(TrialBlock&, unsigned)>& work) {
    static Workers& workers = *new Workers(std::max(settings.jobs, 1U) - 1);
    workers.share_out(count, work);
}

}  // namespace warpbook::detail::ptx
