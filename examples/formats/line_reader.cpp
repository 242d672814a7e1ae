#include "formats/line_reader.hpp"

#include "formats/error.hpp"
#include "formats/fields.hpp"

#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

namespace formats {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr std::size_t block_bytes = 32;  // so that small inputs cross blocks
#else
constexpr std::size_t block_bytes = std::size_t{1} << 18;
#endif
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace

line_reader::line_reader(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path), file_(nullptr, gzclose), buffer_(block_bytes) {
    file_.reset(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"));
    if (!file_) fail_file(std::string{"cannot open: "} + std::strerror(errno));
    std::error_code has_no_size;
    if (const auto size = std::filesystem::file_size(path, has_no_size); !has_no_size) stored_bytes_ = size;
    refill();
    if (std::string_view{buffer_.data(), end_}.starts_with(byte_order_mark)) begin_ = byte_order_mark.size();
    advance();
}

void line_reader::advance() {
    line_ = {};
    while (line_.empty() && next_raw_line()) line_ = skip_blanks(line_);
}

bool line_reader::next_raw_line() {
    std::size_t stop = 0;
    while (true) {
        stop = begin_ + std::strcspn(&buffer_[begin_], "\r\n");
        if (stop - begin_ > longest_line) fail_at(line_number_ + 1, "the line is longer than 64 MiB");
        // One byte past the line end must be in view too, to tell CR from CRLF.
        if (stop + 1 < end_ || drained_) break;
        refill();
    }
    if (begin_ == end_) return false;

    line_ = {&buffer_[begin_], stop - begin_};
    ++line_number_;
    const bool crlf = buffer_[stop] == '\r' && buffer_[stop + 1] == '\n';
    begin_ = std::min(end_, stop + 1 + crlf);
    return true;
}

void line_reader::refill() {
    end_ -= begin_;
    std::memmove(buffer_.data(), &buffer_[begin_], end_);
    begin_ = 0;
    if (2 * end_ > buffer_.size()) buffer_.resize(2 * buffer_.size());

    const int count = gzread(file_.get(), &buffer_[end_], static_cast<unsigned>(buffer_.size() - end_ - 1));
    int code = Z_OK;
    gzerror(file_.get(), &code);
    if (code == Z_ERRNO) fail_file(std::string{"cannot read: "} + std::strerror(errno));
    if (code != Z_OK) fail_file("the gzip data is damaged or cut short");
    if (std::memchr(&buffer_[end_], '\0', count))
        fail_file("not UTF-8 text: save UTF-16 or a workbook as UTF-8 text, and unpack any archive other than gzip");

    drained_ = count == 0;
    end_ += count;
    buffer_[end_] = '\0';
}

void line_reader::fail_at(std::uint64_t line_number, const std::string& cause) const {
    throw error(name_ + ':' + std::to_string(line_number) + ": " + cause);
}

void line_reader::fail_file(const std::string& cause) const { throw error(name_ + ": " + cause); }

}  // namespace formats
