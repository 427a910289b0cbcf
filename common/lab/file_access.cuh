// Reading a whole file, and writing one so that a failure loses nothing.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace lab {

// Its message begins with the file, and the place in it.
class FileError : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

namespace detail {

[[noreturn]] inline void throw_errno(const std::string& path, const char* action) {
    const std::string reason = std::strerror(errno);
    throw FileError(path + ": cannot " + action + " it: " + reason);
}

struct Descriptor {
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number >= 0) close(number);
    }

    int number = -1;
};

// Maps a file into memory, which copies nothing and lets each thread fetch its own part.
class FileBytes {
  public:
    explicit FileBytes(const std::string& path) {
        Descriptor file;
        struct stat status = {};
        file.number = open(path.c_str(), O_RDONLY | O_CLOEXEC);
        if (file.number < 0 || fstat(file.number, &status) != 0) throw_errno(path, "open");
        const auto size = static_cast<std::size_t>(status.st_size);
        void* const memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number, 0);
        if (memory != MAP_FAILED) {
            mapped_ = {static_cast<char*>(memory), Unmap{size}};
            return;
        }
        std::string piece(1 << 16, '\0');  // a pipe cannot be mapped
        while (const ssize_t count = read(file.number, piece.data(), piece.size())) {
            if (count < 0 && errno != EINTR) throw_errno(path, "read");
            if (count > 0) copied_.append(piece, 0, count);
        }
    }

    std::string_view view() const {
        return mapped_ ? std::string_view(mapped_.get(), mapped_.get_deleter().size) : copied_;
    }

  private:
    struct Unmap {
        void operator()(char* memory) const { munmap(memory, size); }
        std::size_t size;
    };

    std::unique_ptr<char, Unmap> mapped_{nullptr, Unmap{0}};
    std::string copied_;
};

// Writes beside the target, and takes its place in one step, only once all of it is on the disk.
class AtomicFile {
  public:
    explicit AtomicFile(const std::string& path) : path_(path) {
        // Replace what a link points to, and not the link.
        const std::unique_ptr<char, decltype(&std::free)> real(realpath(path.c_str(), nullptr),
                                                               &std::free);
        target_ = real ? real.get() : path;
        struct stat old = {};
        const bool exists = stat(target_.c_str(), &old) == 0;
        if (exists && !S_ISREG(old.st_mode)) {  // a pipe or a device must stay what it is
            file_.number = open(target_.c_str(), O_WRONLY | O_CLOEXEC);
        } else if (!exists || access(target_.c_str(), W_OK) == 0) {
            open_scratch();
            if (exists && file_.number >= 0) fchmod(file_.number, old.st_mode & 0777);
        }
        if (file_.number < 0) throw_errno(path_, "write");
    }

    ~AtomicFile() {
        if (!scratch_.empty()) unlink(scratch_.c_str());
    }

    void write(std::string_view bytes) {
        while (!bytes.empty()) {
            const ssize_t count = ::write(file_.number, bytes.data(), bytes.size());
            if (count < 0 && errno != EINTR) throw_errno(path_, "write");
            if (count > 0) bytes.remove_prefix(count);
        }
    }

    void commit() {
        if (scratch_.empty()) return;
        // A full disk may show only now, when the data has to find room.
        if (fsync(file_.number) != 0 || std::rename(scratch_.c_str(), target_.c_str()) != 0) {
            throw_errno(path_, "write");
        }
        scratch_.clear();
    }

  private:
    void open_scratch() {
        const std::string folder = target_.substr(0, target_.rfind('/') + 1);
        for (int number = 0; scratch_.empty(); ++number) {
            const std::string name = folder + ".unfinished-" + std::to_string(number);
            file_.number = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
            if (file_.number >= 0) scratch_ = name;
            if (file_.number < 0 && errno != EEXIST) return;
        }
    }

    std::string path_, target_, scratch_;
    Descriptor file_;
};

}  // namespace detail
}  // namespace lab
