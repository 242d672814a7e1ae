#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's

namespace formats {

/// Streams the lines of a UTF-8 text file, gzipped or not, and knows where it is for error messages.
/// Lines end in LF, CRLF or CR. Blank lines, leading blanks and a byte-order mark are dropped.
class line_reader {
public:
    static constexpr std::size_t longest_line = std::size_t{1} << 26;

    /// Opens `path`, or standard input for "-", and moves to the first line.
    explicit line_reader(const std::string& path);

    bool at_end() const { return line_.empty(); }
    void advance();

    /// The current line: never empty before the end, and valid until advance().
    std::string_view line() const { return line_; }
    std::uint64_t line_number() const { return line_number_; }
    const std::string& name() const { return name_; }

    /// The size on disk, or 0 for a pipe. Bounds what is worth reserving on a header's word.
    std::uint64_t stored_bytes() const { return stored_bytes_; }

    [[noreturn]] void fail(const std::string& cause) const { fail_at(line_number_, cause); }
    [[noreturn]] void fail_at(std::uint64_t line_number, const std::string& cause) const;
    [[noreturn]] void fail_file(const std::string& cause) const;

private:
    bool next_raw_line();
    void refill();

    std::string name_;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
    std::uint64_t stored_bytes_ = 0;
    std::vector<char> buffer_;  // [begin_, end_) is unread, and a NUL follows it
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    bool drained_ = false;
    std::string_view line_;
    std::uint64_t line_number_ = 0;
};

}  // namespace formats
