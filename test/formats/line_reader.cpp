#include "formats/line_reader.hpp"

#include "sample_file.hpp"

#include <zlib.h>

using test::reading;
using test::sample_file;
using namespace std::string_view_literals;

TEST_CASE("every kind of line end counts one line, wherever a block ends") {
    constexpr std::uint64_t count = 200'000;
    for (const std::string line_end : {"\n", "\r\n", "\r"}) {
        for (const std::size_t shift : {0, 1, 2}) {
            std::string content(shift, ' ');
            for (std::uint64_t i = 0; i < count; ++i) content += 'x' + line_end;
            const sample_file file{content + "last"};
            formats::line_reader lines{file.path()};
            std::uint64_t seen = 0;
            for (; lines.line() == "x"; lines.advance()) ++seen;
            CHECK(seen == count);
            CHECK(lines.line() == "last");
            CHECK(lines.line_number() == count + 1);
            lines.advance();
            CHECK(lines.at_end());
        }
    }
}

TEST_CASE("a line may be longer than a block") {
    CHECK(reading("# " + std::string(3'000'000, 'x') + "\n1 2\n") == "1>2:1");
}

TEST_CASE("a line may be as long as the limit, and no longer") {
    const std::string longest(formats::line_reader::longest_line, '#');
    CHECK(formats::line_reader{sample_file{longest + "\r\n"}.path()}.line().size() == longest.size());
    CHECK_REFUSED("1 2\n#" + longest + "\n2 3\n", ":2: the line is longer than 64 MiB");
}

TEST_CASE("gzip files open as they are, unless cut short") {
    const sample_file file{""};
    gzFile packed = gzopen(file.path().c_str(), "wb");
    gzputs(packed, "1 2 3\n2 3 4\n");
    gzclose(packed);
    CHECK(reading(file) == "1>2:3 2>3:4");
    std::filesystem::resize_file(file.path(), std::filesystem::file_size(file.path()) - 4);
    CHECK_REFUSED(file, ": the gzip data is damaged or cut short");
}

TEST_CASE("what is no text file is refused with the cause") {
    CHECK_REFUSED("", ": holds no graph");
    CHECK_REFUSED("\xEF\xBB\xBF\r\n# nothing\n", ": holds no graph");
    CHECK_REFUSED("\xFF\xFE"
                  "1\0 \0"
                  "2\0"sv,
                  ": not UTF-8 text");
    CHECK_THROWS_WITH(formats::line_reader{"no such file"}, "no such file: cannot open: No such file or directory");
    CHECK_THROWS_WITH(formats::line_reader{"."}, ".: cannot read: Is a directory");
}
